// Runs kernels.cuh against its migrated copy on a GPU.
//
//   benchmark compare   fails unless all outputs are equal bit for bit
//   benchmark time      prints the speed-ups; fails if they miss their targets

#include "migrated/floatclean/vector_access.h"
#include <algorithm>
#include <cstdio>
#include <cuda_fp16.h>
#include <random>
#include <string>
#include <vector>

namespace before {
#include "kernels.cuh"
} // namespace before

namespace after {
#include "migrated/kernels.cuh"
} // namespace after

namespace {

constexpr int BlockSize = 256;
constexpr double SlowestAllowed = 0.95;

void check(cudaError_t Status) {
  if (Status != cudaSuccess) {
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(Status));
    std::exit(2);
  }
}

/// `Count` elements that start `Shift` elements into an allocation and end with
/// it, so that compute-sanitizer sees any overrun.
template <class T> class Buffer {
public:
  Buffer(size_t Count, int Shift) : Total(Count + Shift), Shift(Shift) {
    check(cudaMalloc(&Start, Total * sizeof(T)));
    check(cudaMemset(Start, 0, Total * sizeof(T)));
  }
  Buffer(const Buffer &) = delete;
  ~Buffer() { cudaFree(Start); }

  T *data() { return Start + Shift; }

  void randomize(unsigned Seed) {
    std::mt19937 Random(Seed);
    std::vector<T> Values(Total);
    for (T &Value : Values)
      Value = T(std::uniform_real_distribution<double>(0, 200)(Random));
    check(
        cudaMemcpy(Start, Values.data(), Total * sizeof(T), cudaMemcpyDefault));
  }

  std::string bytes() const {
    std::string Bytes(Total * sizeof(T), 0);
    check(cudaMemcpy(Bytes.data(), Start, Bytes.size(), cudaMemcpyDefault));
    return Bytes;
  }

private:
  T *Start = nullptr;
  size_t Total;
  int Shift;
};

template <class T> struct Case {
  using Kernel = void (*)(const T *, T *, int);
  const char *Name;
  int Width;
  Kernel Before, After;
  /// Of aligned data in L2.
  double LeastSpeedUp = SlowestAllowed;

  /// Each row of the grid does all the work again.
  void launch(Kernel Chosen, Buffer<T> &In, Buffer<T> &Out, int Count,
              int Rows) const {
    dim3 Grid(Count / Width / BlockSize + 1, Rows);
    Chosen<<<Grid, BlockSize>>>(In.data(), Out.data(), Count);
    check(cudaGetLastError());
  }

  bool compare() const {
    int Runs = 0, Different = 0;
    for (int Count : {1, 3, 4, 17, 1024, 4099, 10006})
      for (int InShift : {0, 1, 2, 3})
        for (int OutShift : {0, 1, 2}) {
          auto Output = [&](Kernel Chosen) {
            Buffer<T> In(Count, InShift), Out(Count, OutShift);
            In.randomize(1);
            Out.randomize(2);
            launch(Chosen, In, Out, Count, 1);
            return Out.bytes();
          };
          ++Runs;
          Different += Output(Before) != Output(After);
        }
    std::printf("%s: %d of %d runs differ\n", Name, Different, Runs);
    return Different == 0;
  }

  /// The ratio of the median times, with the two kernels taking turns.
  double speedUp(size_t Bytes, int Rows, int Shift) const {
    int Count = Bytes / sizeof(T) - Shift;
    Buffer<T> In(Count, Shift), Out(Count, Shift);
    cudaEvent_t Start, Stop;
    check(cudaEventCreate(&Start));
    check(cudaEventCreate(&Stop));
    std::vector<float> Times[2];
    for (int Turn = 0; Turn < 2 * 21; ++Turn) {
      check(cudaEventRecord(Start));
      launch(Turn % 2 ? After : Before, In, Out, Count, Rows);
      check(cudaEventRecord(Stop));
      check(cudaEventSynchronize(Stop));
      check(cudaEventElapsedTime(&Times[Turn % 2].emplace_back(), Start, Stop));
    }
    for (std::vector<float> &Series : Times)
      std::sort(Series.begin(), Series.end());
    return Times[0][Times[0].size() / 2] / Times[1][Times[1].size() / 2];
  }

  bool time() const {
    int CacheBytes = 0;
    check(cudaDeviceGetAttribute(&CacheBytes, cudaDevAttrL2CacheSize, 0));
    size_t Cached = CacheBytes / 8 / 4096 * 4096, Uncached = size_t(512) << 20;
    double Ratios[] = {speedUp(Cached, 200, 0), speedUp(Uncached, 1, 0),
                       speedUp(Cached, 200, 1), speedUp(Uncached, 1, 1)};
    std::printf("| %s |", Name);
    for (double Ratio : Ratios)
      std::printf(" %.2f |", Ratio);
    std::printf("\n");
    return Ratios[0] >= LeastSpeedUp &&
           *std::min_element(Ratios, Ratios + 4) >= SlowestAllowed;
  }
};

template <class T, int Width> Case<T> square(const char *Name) {
  return {Name, Width, before::square<T, Width>, after::square<T, Width>};
}

} // namespace

int main(int Count, char **Arguments) {
  std::string Mode = Count == 2 ? Arguments[1] : "";
  if (Mode != "compare" && Mode != "time") {
    std::fprintf(stderr, "usage: benchmark compare|time\n");
    return 2;
  }
  if (Mode == "time")
    std::printf(
        "| Each thread | L2 | DRAM | L2, misaligned | DRAM, misaligned |\n"
        "|---|---|---|---|---|\n");
  bool Passed = true;
  auto Run = [&](auto Current) {
    Passed &= Mode == "time" ? Current.time() : Current.compare();
  };
  Run(Case<float>{"scales 4 floats", 4, before::scale4, after::scale4, 1.5});
  Run(Case<float>{"updates 4 floats in place", 4, before::inPlace4,
                  after::inPlace4});
  Run(Case<float>{"reads 4 floats, writes 1", 4, before::dot4, after::dot4});
  Run(Case<float>{"rotates 2 floats", 2, before::rotate2, after::rotate2});
  Run(Case<float>{"copies 4 floats at a run-time pitch", 4, before::rowHeads,
                  after::rowHeads});
  Run(square<float, 8>("squares 8 floats"));
  Run(square<double, 2>("squares 2 doubles"));
  Run(square<unsigned, 4>("squares 4 integers"));
  Run(square<half, 8>("squares 8 halves"));
  Run(square<unsigned char, 16>("squares 16 bytes"));
  return Passed ? 0 : 1;
}
