#include "floatclean/Core/Gpu.h"
#include "llvm/ADT/Twine.h"

namespace floatclean {

// clang-format off
// NVIDIA's rates are from the table of throughputs in the CUDA Best Practices
// Guide, and the sharing of pipes from the Nsight Compute guide. Maxwell and
// Pascal build an integer multiplication from three instructions. Where there
// is no half arithmetic, it is done in float.
//                               issue fp32 fp64 cvt64 sfu  int shift imul half ld/st
static constexpr Rates Maxwell     {128, 128,   4,   4,  32, 128,  64,  43, 128, 32};
static constexpr Rates PascalFast  { 64,  64,  32,  16,  16,  64,  32,  21,  64, 16};
static constexpr Rates Pascal      {128, 128,   4,   4,  32, 128,  64,  43,   2, 32};
static constexpr Rates Volta       {128,  64,  32,  16,  16,  64,  64,  64,  64, 32};
static constexpr Rates Turing      {128,  64,   2,   2,  16,  64,  64,  64,  64, 16};
static constexpr Rates AmpereFast  {128,  64,  32,  16,  16,  64,  64,  64, 128, 32};
static constexpr Rates Ampere      {128, 128,   2,   2,  16,  64,  64,  64,  64, 32, true};
static constexpr Rates Hopper      {128, 128,  64,  16,  16,  64,  64,  64, 128, 32, true};
static constexpr Rates Blackwell   {128, 128,  64,  16,  16,  64,  64,  64,  64, 32, true};
static constexpr Rates Rubin       {128, 128,  32,  16,  16,  64,  64,  64,  64, 32, true};
// AMD counts instructions, so that a packed or dual-issued one is one. The
// special functions and, on Radeon cards, integer products run at a quarter of
// the rate. Scalar instructions are issued beside the others.
static constexpr Rates Cdna        {128,  64,  64,  64,  16,  64,  64,  64,  64, 16};
static constexpr Rates Rdna2       {128,  64,   4,   4,  16,  64,  64,  16,  64, 32};
static constexpr Rates Rdna3       {128,  64,   2,   2,  16,  64,  64,  16,  64, 32};

// Sizes, boost clocks and bandwidths are nominal. docs/verify-and-report.md and
// docs/hip.md name the source of each card's rates.
static constexpr Gpu Gpus[] = {
  //          card                    SMs   GHz   GB/s
  {"sm_50",   "GeForce GTX 750 Ti",     5, 1.085,   86, Maxwell},
  {"sm_52",   "GeForce GTX 960",        8, 1.178,  112, Maxwell},
  {"sm_53",   "Jetson Nano",            1, 0.921,   26, Maxwell, true},
  {"sm_60",   "Tesla P100",            56, 1.480,  732, PascalFast},
  {"sm_61",   "GeForce GTX 1080",      20, 1.733,  320, Pascal},
  {"sm_62",   "Jetson TX2",             2, 1.300,   60, Maxwell, true},
  {"sm_70",   "Tesla V100",            80, 1.530,  900, Volta},
  {"sm_72",   "Jetson AGX Xavier",      8, 1.377,  137, Turing, true},
  {"sm_75",   "GeForce RTX 2080 Ti",   68, 1.545,  616, Turing},
  {"sm_80",   "A100",                 108, 1.410, 1555, AmpereFast},
  {"sm_86",   "GeForce RTX 3090",      82, 1.695,  936, Ampere},
  {"sm_87",   "Jetson AGX Orin",       16, 1.300,  205, Ampere, true},
  {"sm_88",   "Jetson AGX Orin",       16, 1.300,  205, Ampere, true},
  {"sm_89",   "GeForce RTX 4090",     128, 2.520, 1008, Ampere},
  {"sm_90",   "H100 SXM",             132, 1.980, 3352, Hopper},
  {"sm_100",  "B200",                 148, 1.965, 7700, Blackwell, true},
  {"sm_101",  "Jetson AGX Thor",       20, 1.570,  273, Ampere, true},
  {"sm_103",  "B300",                 148, 2.030, 7700, Ampere, true},
  {"sm_107",  "Rubin",                224, 2.270, 22000, Rubin, true},
  {"sm_110",  "Jetson AGX Thor",       20, 1.570,  273, Ampere, true},
  {"sm_120",  "GeForce RTX 5090",     170, 2.407, 1792, Ampere},
  {"sm_121",  "DGX Spark",             48, 2.500,  273, Ampere, true},
  {"gfx90a",  "Instinct MI210",       104, 1.700, 1638, Cdna},
  {"gfx942",  "Instinct MI300X",      304, 2.100, 5300, Cdna},
  {"gfx950",  "Instinct MI355X",      256, 2.400, 8000, Cdna, true},
  {"gfx1030", "Radeon RX 6900 XT",     80, 2.250,  512, Rdna2},
  {"gfx1100", "Radeon RX 7900 XTX",    96, 2.499,  960, Rdna3},
  {"gfx1201", "Radeon RX 9070 XT",     64, 2.970,  640, Rdna3},
};
// clang-format on

llvm::Expected<const Gpu &> findGpu(const GpuArch &Architecture) {
  return findGpu(Architecture.name());
}

llvm::Expected<const Gpu &> findGpu(llvm::StringRef Name) {
  std::optional<GpuArch> Wanted = GpuArch::parse(Name);
  std::string Plain =
      Wanted ? GpuArch{Wanted->Maker, Wanted->Number}.name() : "";
  std::string Known;
  for (const Gpu &Row : Gpus) {
    if (Plain == Row.Architecture)
      return Row;
    Known += ((Known.empty() ? "" : ", ") + Row.Architecture).str();
  }
  return llvm::createStringError("unknown architecture '" + Name +
                                 "'; the known ones are " + Known);
}

} // namespace floatclean
