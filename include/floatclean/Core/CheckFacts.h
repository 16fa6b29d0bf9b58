#ifndef FLOATCLEAN_CORE_CHECKFACTS_H
#define FLOATCLEAN_CORE_CHECKFACTS_H

#include "floatclean/Core/Finding.h"

namespace floatclean {

/// FP64 in device code that no check reports.
struct SilentRegion {
  enum class Kind {
    /// The user asked for double.
    Deliberate,
    /// The same, in code that only kernels instantiated for double run.
    ForDouble,
    /// A library function uses FP64 on float input, as `sinf` does.
    Library
  };
  Kind Why = Kind::Deliberate;
  Place Where;
  /// For a library region, the function's name.
  std::string Detail;
  /// For the others, the math functions that it calls, and how many other
  /// operations it has.
  std::vector<std::string> Calls;
  unsigned Operations = 0;

  auto operator<=>(const SilentRegion &) const = default;
};

/// A kernel, or one instantiation of a kernel template.
struct KernelInstance {
  /// As it is mangled.
  std::string Symbol;
  bool IsForDouble = false;

  auto operator<=>(const KernelInstance &) const = default;
};

/// A site that one reading has no finding for, as when it computes in double
/// there. A fix from another reading must leave it its meaning.
struct QuietSite {
  Site At;
  /// The values of `Fix::TypeName` that do so.
  std::vector<std::string> HarmlessTypeNames;
  /// Why the others do not, as in "this code is also compiled for double".
  std::string Reason;

  auto operator<=>(const QuietSite &) const = default;
};

/// What the checks learn from one syntax tree.
struct CheckFacts {
  std::vector<Finding> Findings;
  std::vector<SilentRegion> SilentRegions;
  /// Listed only by units that instantiate some kernel for double.
  std::vector<KernelInstance> Kernels;
  /// Device function templates that have an instantiation here.
  std::vector<Place> InstantiatedTemplates;
  std::vector<QuietSite> QuietSites;
  /// What a C or C++ unit finds in its headers. These are never reported: they
  /// only say which fixes of the same text suit that unit.
  std::vector<Finding> HostFindings;
  /// The bodies of the functions that a C unit has from its headers.
  std::vector<Place> BodiesInC;
  /// Edits that change nothing for uses of constants that are only converted to
  /// float, as in `float step = DT;`.
  std::vector<DefinitionEdit> HarmlessEdits;
  /// Only if the task asks for it: a serialised `Structure`. Merging drops it.
  std::string Structure;
};

} // namespace floatclean

#endif
