#include "floatclean/Core/Gpu.h"
#include "llvm/ADT/Twine.h"

namespace floatclean {

// clang-format off
// Maxwell and Pascal build an integer multiplication from three instructions.
// Where there is no half arithmetic, it is done in float.
//                               issue fp32 fp64 cvt64 sfu  int imul half ld/st
static constexpr Rates Maxwell     {128, 128,   4,   4,  32, 128,  43, 128, 32};
static constexpr Rates PascalFast  { 64,  64,  32,  16,  16,  64,  21,  64, 16};
static constexpr Rates Volta       {128,  64,  32,  16,  16,  64,  64,  64, 32};
static constexpr Rates Turing      {128,  64,   2,   2,  16,  64,  64,  64, 16};
static constexpr Rates AmpereFast  {128,  64,  32,  16,  16,  64,  64, 128, 32};
static constexpr Rates Ampere      {128, 128,   2,   2,  16,  64,  64,  64, 32};
static constexpr Rates Hopper      {128, 128,  64,  16,  16,  64,  64, 128, 32};

static constexpr Gpu Gpus[] = {
  //    card                    SMs   GHz   GB/s
  { 50, "GeForce GTX 750 Ti",     5, 1.085,   86, Maxwell},
  { 52, "GeForce GTX 960",        8, 1.178,  112, Maxwell},
  { 53, "Jetson Nano",            1, 0.921,   26, Maxwell, true},
  { 60, "Tesla P100",            56, 1.480,  732, PascalFast},
  { 61, "GeForce GTX 1080",      20, 1.733,  320, Maxwell},
  { 62, "Jetson TX2",             2, 1.300,   60, Maxwell, true},
  { 70, "Tesla V100",            80, 1.530,  900, Volta},
  { 72, "Jetson AGX Xavier",      8, 1.377,  137, Turing, true},
  { 75, "GeForce RTX 2080 Ti",   68, 1.545,  616, Turing},
  { 80, "A100",                 108, 1.410, 1555, AmpereFast},
  { 86, "GeForce RTX 3090",      82, 1.695,  936, Ampere},
  { 87, "Jetson AGX Orin",       16, 1.300,  205, Ampere, true},
  { 89, "GeForce RTX 4090",     128, 2.520, 1008, Ampere},
  { 90, "H100 SXM",             132, 1.980, 3352, Hopper},
  {100, "B200",                 148, 1.965, 7700, Hopper, true},
  {103, "B300",                 148, 2.030, 7700, Ampere, true},
  {110, "Jetson AGX Thor",       20, 1.570,  273, Ampere, true},
  {120, "GeForce RTX 5090",     170, 2.407, 1792, Ampere},
  {121, "DGX Spark",             48, 2.500,  273, Ampere, true},
};
// clang-format on

llvm::Expected<const Gpu &> findGpu(const GpuArch &Architecture) {
  return findGpu(Architecture.name());
}

llvm::Expected<const Gpu &> findGpu(llvm::StringRef Name) {
  std::optional<GpuArch> Wanted = GpuArch::parse(Name);
  std::string Known;
  for (const Gpu &Row : Gpus) {
    if (Wanted && Wanted->Number == Row.Capability)
      return Row;
    Known +=
        (Known.empty() ? "" : ", ") + GpuArch{.Number = Row.Capability}.name();
  }
  return llvm::createStringError("unknown architecture '" + Name +
                                 "'; the known ones are " + Known);
}

} // namespace floatclean
