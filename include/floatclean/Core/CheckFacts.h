#ifndef FLOATCLEAN_CORE_CHECKFACTS_H
#define FLOATCLEAN_CORE_CHECKFACTS_H

#include "floatclean/Core/Finding.h"

namespace floatclean {

/// FP64 in device code that no check reports.
struct SilentRegion {
  enum class Kind {
    /// The user asked for double.
    Deliberate,
    /// A library function uses FP64 on float input, as `sinf` does.
    Library
  };
  Kind Why = Kind::Deliberate;
  Place Where;
  /// For a library region, the function's name.
  std::string Detail;

  auto operator<=>(const SilentRegion &) const = default;
};

/// What the checks learn from one syntax tree.
struct CheckFacts {
  std::vector<Finding> Findings;
  std::vector<SilentRegion> SilentRegions;
  /// Device function templates that have an instantiation here.
  std::vector<Place> InstantiatedTemplates;
};

} // namespace floatclean

#endif
