/* The types of MTGP32: Saito and Matsumoto, "Variants of Mersenne Twister suitable for graphic processors", 2013. */
#pragma once

#define MTGPDC_MEXP 11213
#define MTGPDC_N 351
#define MTGPDC_FLOOR_2P 256
#define MTGPDC_CEIL_2P 512
#define MTGPDC_PARAM_TABLE mtgp32dc_params_fast_11213
#define MTGP32_STATE_SIZE 1024
#define MTGP32_STATE_MASK 1023
#define CURAND_NUM_MTGP32_PARAMS 200

typedef struct mtgp32_params_fast {
  int mexp, pos, sh1, sh2;
  unsigned tbl[16], tmp_tbl[16], flt_tmp_tbl[16];
  unsigned mask;
  unsigned char poly_sha1[21];
} mtgp32_params_fast_t;

typedef struct mtgp32_kernel_params {
  unsigned pos_tbl[CURAND_NUM_MTGP32_PARAMS];
  unsigned param_tbl[CURAND_NUM_MTGP32_PARAMS][16];
  unsigned temper_tbl[CURAND_NUM_MTGP32_PARAMS][16];
  unsigned single_temper_tbl[CURAND_NUM_MTGP32_PARAMS][16];
  unsigned sh1_tbl[CURAND_NUM_MTGP32_PARAMS];
  unsigned sh2_tbl[CURAND_NUM_MTGP32_PARAMS];
  unsigned mask[1];
} mtgp32_kernel_params_t;

/* A block shares one. `s` is a ring, whose oldest word is at `offset`. */
typedef struct curandStateMtgp32 {
  unsigned s[MTGP32_STATE_SIZE];
  int offset;
  int pIdx;
  mtgp32_kernel_params_t* k;
} curandStateMtgp32_t;
