typedef struct main_lambda {
    uchar padding[1];
} main_lambda;

int main_lambda_call(const main_lambda *self, int i) {
    return i + 1;
}

typedef struct main_lambda_bits {
    uchar words[1];
} main_lambda_bits;

kernel void sum_main_lambda(main_lambda_bits term_bits, global int *total, global const int *restrict step) {
    main_lambda term;
    __builtin_memcpy(&term, &term_bits, 1);
    int value = main_lambda_call(&term, get_local_id(0)) * *step;
    for (int distance = 16; distance > 0; distance /= 2) {
        value += (int)cu_shfl_down(0xffffffffu, (uint)value, (uint)distance, 32u);
    }
    if ((uint)get_local_id(0) % 32 == 0) {
        atomic_add(total, value);
    }
}

kernel void show(global const int *total, global cu_output *output) {
    ulong printed[1] = {*total};
    cu_printf(output, "%d\n", 1, printed);
}
