// The source of one mix. It has up to three types, which one header defines:
//
//   FLOAT_LO    float
//   FLOAT_MID   double-single
//   FLOAT_HI    double, for what was tried in float and failed
//
// All else stays as it is written, and -DFLOAT_ALL_DOUBLE makes all three
// double. After a migration, its type takes the place of FLOAT_HI.

#ifndef FLOATCLEAN_LIB_TUNE_RENDERING_H
#define FLOATCLEAN_LIB_TUNE_RENDERING_H

#include "Subject.h"

namespace floatclean::tune {

struct RenderRequest {
  Mix Wanted;
  typeflow::Obstacles Avoided;
  /// For each of the program's expressions, how often it ran. One that never
  /// did goes on computing in double. Empty if that is not known.
  llvm::ArrayRef<double> Counts;
  std::vector<typeflow::Concern> Waived{typeflow::Concern::HostSum};
  /// Defines the restoring macro in the header.
  bool IsRestored = false;
  /// What gets FLOAT_HI.
  std::set<GroupId> Wide;
  /// Lines for the comment at the top of the header.
  std::vector<std::string> Notes;
};

struct Version {
  RenderRequest Request;
  MigrationResult Source;
  /// What the groups got. An obstacle leaves one double.
  Mix Formats;

  bool has(NumberFormat Format) const {
    return llvm::is_contained(Formats, Format);
  }
};

/// Fails if the project already uses a name that the header would define.
llvm::Expected<Version> renderMix(const Subject &Code, RenderRequest Request);

/// The version in which the lines that Clang rejects stay double. Unset if it
/// rejects none, or if that does not help.
std::optional<Version> avoidObstacles(const Subject &Code, Version Broken);

/// The named types for `Formats`, then that of an earlier migration.
std::vector<typeflow::NamedType> typesFor(const Subject &Code,
                                          llvm::ArrayRef<NumberFormat> Formats);

std::string mixHeaderName(llvm::StringRef Name);
std::string restoringMacro(llvm::StringRef Name);

} // namespace floatclean::tune

#endif
