// nvcc hoists the finding's FP64 out of the loop, and gives it the line before
// the loop. Nothing leads back from there, so the row must admit the doubt.
// REQUIRES: nvcc
// RUN: floatclean verify --arch=sm_86 %s -- -use_fast_math | FileCheck %s

__device__ inline void scatter(double *cosine, const float *in, float *out) {
  double drop;
  float ratio;
  int i = 0;
  do {
    ratio = in[i++];
    drop = (double)(1.f - ratio) * (double)in[i++];
  } while (in[i++] > (float)drop);
  *cosine = 1.0 - drop;
  for (;;) {
    if (in[i++] < 0.f)
      continue;
    if (in[i++] > 5.f)
      continue;
    float t = ratio * (ratio - *cosine * 2.f) + 1.f;
    // CHECK: :[[@LINE-1]]: folded: {{.*}} or moved it to an earlier line that counts as deliberate
    *out = t > 1e-20f ? sqrtf(t) * (ratio - (float)*cosine) / t : 0.002f;
    if (*out < in[i++])
      break;
  }
}

__global__ void k(float *out, double *cosines, const float *in) {
  double cosine;
  scatter(&cosine, in, out);
  cosines[0] = cosine;
}
