typedef struct Vector_float {
    float x;
    float y;
} Vector_float;

void Vector_float_init(Vector_float *self, float x, float y) {
    self->x = x;
    self->y = y;
}

Vector_float Vector_float_multiply(const Vector_float *self, float scale) {
    Vector_float temporary = {};
    Vector_float_init(&temporary, self->x * scale, self->y * scale);
    return temporary;
}

Vector_float Vector_float_add(global const Vector_float *self, const Vector_float *other) {
    Vector_float temporary = {};
    Vector_float_init(&temporary, self->x + other->x, self->y + other->y);
    return temporary;
}

global Vector_float *Vector_float_add_assign(global Vector_float *self, const Vector_float *other) {
    self->x += other->x;
    self->y += other->y;
    return self;
}

float Vector_float_length(const Vector_float *self) {
    return sqrt(self->x * self->x + self->y * self->y);
}

// Moves each particle by one time step, and notes its speed.
kernel void advance_float(global Vector_float *positions,
                          global const Vector_float *velocities,
                          global float *speeds,
                          float dt,
                          int n) {
    int i = get_group_id(0) * get_local_size(0) + get_local_id(0);
    if (i >= n) {
        return;
    }

    Vector_float gravity = {};
    Vector_float_init(&gravity, 0, -10);
    Vector_float temporary = Vector_float_multiply(&gravity, dt);
    Vector_float velocity = Vector_float_add(&velocities[i], &temporary);
    Vector_float temporary_2 = Vector_float_multiply(&velocity, dt);
    Vector_float_add_assign(&positions[i], &temporary_2);
    speeds[i] = Vector_float_length(&velocity);
}
