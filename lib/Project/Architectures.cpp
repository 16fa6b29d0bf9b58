#include "Architectures.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/VersionTuple.h"
#include <set>

using namespace llvm;

namespace floatclean {
namespace {

/// The releases of nvcc whose `-arch=all` holds an architecture.
struct Lifetime {
  unsigned Number;
  VersionTuple First = VersionTuple(0);
  VersionTuple Dropped = VersionTuple(99);
};

constexpr VersionTuple Any(0), Cuda12(12), Cuda13(13);

constexpr Lifetime Lifetimes[] = {
    {35, Any, Cuda12},
    {37, Any, Cuda12},
    {50, Any, Cuda13},
    {52, Any, Cuda13},
    {53, Any, Cuda13},
    {60, Any, Cuda13},
    {61, Any, Cuda13},
    {62, Any, Cuda13},
    {70, Any, Cuda13},
    {72, Any, Cuda13},
    {75},
    {80},
    {86},
    {87},
    {88, Cuda13},
    {89, VersionTuple(11, 8)},
    {90, VersionTuple(11, 8)},
    {100, VersionTuple(12, 8)},
    {101, VersionTuple(12, 8), Cuda13},
    {103, VersionTuple(12, 9)},
    {110, Cuda13},
    {120, VersionTuple(12, 8)},
    {121, VersionTuple(12, 9)},
};

/// `all-major` is the oldest, and the first of each generation.
std::vector<GpuArch> membersOf(StringRef Set, const Unit &Source) {
  VersionTuple Release =
      Source.Cuda ? VersionTuple(Source.Cuda->Major, Source.Cuda->Minor)
                  : Cuda13;
  std::vector<GpuArch> Members;
  for (const Lifetime &Row : Lifetimes)
    if (Row.First <= Release && Release < Row.Dropped &&
        (Set == "all" || Members.empty() || Row.Number % 10 == 0))
      Members.push_back({.Number = Row.Number});
  return Members;
}

} // namespace

bool isArchitectureSet(StringRef Name) {
  return Name == "all" || Name == "all-major";
}

bool namesVendor(ArrayRef<CodeRequest> Requests, Vendor Maker) {
  return any_of(Requests, [&](const CodeRequest &Request) {
    std::optional<GpuArch> Named = GpuArch::parse(Request.Architecture);
    return Named ? Named->Maker == Maker
                 : Maker == Vendor::Nvidia &&
                       isArchitectureSet(Request.Architecture);
  });
}

void setArchitectures(Unit &Source, ArrayRef<CodeRequest> Requests,
                      Vendor Maker) {
  // Each virtual architecture with a real one, the newest first.
  std::set<std::pair<GpuArch, GpuArch>, std::greater<>> Pairs;
  for (const CodeRequest &Request : Requests) {
    if (!namesVendor(Request, Maker))
      continue;
    if (isArchitectureSet(Request.Architecture))
      for (const GpuArch &Member : membersOf(Request.Architecture, Source))
        Pairs.emplace(Member, Member);
    std::optional<GpuArch> Virtual = GpuArch::parse(Request.Architecture);
    if (!Virtual)
      continue;
    bool HasMachineCode = false;
    for (StringRef Code : Request.Codes)
      if (auto Real = GpuArch::parse(Code); Real && Code.starts_with("sm_")) {
        HasMachineCode = true;
        Pairs.emplace(*Virtual,
                      Real->Number > Virtual->Number ? *Real : *Virtual);
      }
    if (!HasMachineCode)
      Pairs.emplace(*Virtual, *Virtual);
  }

  std::set<GpuArch> Chosen;
  for (const auto &[Virtual, Real] : Pairs)
    // If a newer one has taken the GPU, the source that this one sees must
    // still be read.
    if (!Chosen.insert(Real).second)
      Chosen.insert(Virtual);
    else if (Virtual != Real)
      Source.Flags.VirtualArchitectures[Real] = Virtual;
  Source.Flags.Architectures.assign(Chosen.begin(), Chosen.end());
  // OpenCL's language does not tell the vendor.
  if (Source.vendor() != Maker)
    Source.Flags.Architectures = {GpuArch::defaultOf(Maker)};
}

} // namespace floatclean
