#define GAIN 0.3
namespace filters {
struct Blur {
  __device__ float operator()(float x) const { return x * GAIN; }
};
template <class T> __global__ void twice(T *p) {
  p[0] = p[1] * 0.1;
  p[0] = p[1] /* again */ *
         0.1;
}
template __global__ void twice(float *);
} // namespace filters
__global__ void lambda(float *p) {
  auto scale = [](float x) { return x * 0.7; };
  p[0] = scale(filters::Blur()(p[1]));
}
