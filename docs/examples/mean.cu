// Double on purpose: floatclean says nothing about an accumulator.

__global__ void mean(float *out, const float *in, int count) {
  double total = 0;
  for (int i = 0; i < count; ++i)
    total += in[i];
  *out = total / count;
}
