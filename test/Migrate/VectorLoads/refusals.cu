// What the migration leaves alone, it lists with the reason.

// RUN: floatclean migrate --to=vector-loads %s | FileCheck %s --implicit-check-not=review: --implicit-check-not=+++
// RUN: not floatclean migrate --to=vector-loads --keep=x %s 2>&1 | FileCheck %s --check-prefix=OPTION
// OPTION: --keep does not apply to --to=vector-loads

__global__ void may_alias(const float *in, float *out) {
  int i = 2 * threadIdx.x;
  out[i] = in[i];
  // CHECK: :[[@LINE-1]]: review: left scalar: the load from 'in[i + 1]' may overlap them; if it never does, declare the pointers __restrict__
  // CHECK: :[[@LINE-2]]: review: left scalar: the store to 'out[i]' may overlap them; if it
  out[i + 1] = in[i + 1];
}

__global__ void shifts_in_place(float *__restrict__ data, int distance) {
  int i = 4 * threadIdx.x;
  for (int k = 0; k < 4; ++k)
    data[i + k] = data[distance];
  // CHECK: :[[@LINE-1]]: review: left scalar: the load from 'data[distance]' may overlap them{{$}}
}

#define SECOND 1
#define AT(p, k) p[2 * threadIdx.x + k]

__global__ void macros(float *a, float *b, float *c) {
  a[2 * threadIdx.x] = a[2 * threadIdx.x + SECOND] = 0;
  // CHECK: :[[@LINE-1]]: review: {{.*}}for some values of a macro or a constant
  AT(b, 0) = AT(b, 1) = 0;
  // CHECK: :[[@LINE-1]]: review: {{.*}}written in a macro
  c[2 * threadIdx.x] = 0;
  // CHECK: :[[@LINE-1]]: review: {{.*}}preprocessor directive
#ifdef DEBUG
  a[0] = c[2 * threadIdx.x];
#endif
  c[2 * threadIdx.x + 1] = 0;
}

__global__ void moving(float *a, float *b, float *c) {
  float *p = a + 2 * threadIdx.x;
  *p++ = 1;
  // CHECK: :[[@LINE-1]]: review: {{.*}}step their own pointer
  *p++ = 2;
  int i = 2 * threadIdx.x;
  b[i] = 1;
  // CHECK: :[[@LINE-1]]: review: {{.*}}'i' changes between the accesses
  ++i;
  b[i] = 2;
  for (int k = 3; k >= 0; --k)
    c[4 * threadIdx.x + k] = k;
  // CHECK: :[[@LINE-1]]: review: {{.*}}does not count the elements from 0
}

__global__ void in_a_case(float *out, int mode) {
  switch (mode) {
  case 0:
    out[2 * threadIdx.x] = 1;
    // CHECK: :[[@LINE-1]]: review: {{.*}}a 'case'
    out[2 * threadIdx.x + 1] = 2;
  default:
    break;
  }
}

__global__ void large(float *out) {
  for (int k = 0; k < 64; ++k)
    out[64 * threadIdx.x + k] = 0;
  // CHECK: :[[@LINE-1]]: review: {{.*}}more than 128 bytes
}

__device__ float product(const float *v) { return v[0] * v[1]; }
// CHECK: :[[@LINE-1]]: review: {{.*}}another caller passes a local array

__device__ void clear(float *p, int count) {
  for (int k = 0; k < count; ++k)
    p[k] = 0;
  // CHECK: :[[@LINE-1]]: review: {{.*}}not a constant expression
}

__device__ void set(float *a, float *c) {
  a[0] = 1;
  // CHECK: :[[@LINE-1]]: review: {{.*}}the store to '*c' may overlap
  *c = 3;
  a[1] = 2;
}

__global__ void helpers(float *__restrict__ out, float *__restrict__ other) {
  float local[2] = {1, 2};
  *other = product(local) + product(out + 2 * threadIdx.x);
  __syncthreads();
  clear(out + 4 * threadIdx.x, 4);
  __syncthreads();
  set(out + 2 * threadIdx.x, other);
}

__global__ void other_builds(float *out) {
  int i = 2 * threadIdx.x, j = i + 1;
#ifdef PLANAR
  j += 1000;
#endif
  out[i] = 1;
  // CHECK: :[[@LINE-1]]: review: {{.*}}code that this build leaves out
  out[j] = 2;
}

__global__ void suppressed(float *out) {
  out[2 * threadIdx.x] = 1; // NOLINT(memory-scalar-access)
  out[2 * threadIdx.x + 1] = 2;
}
