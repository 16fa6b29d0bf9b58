// `migrate --to=typedef` and `--to=double-single`: replaces float or double by
// one type whose precision a macro selects.
//
//   double y = 0.1 * sqrt(x);   ->   FLOAT y = FLOAT(0.1) * sqrt(x);
//
// This drives the stages, each of which can also be called on its own:
//
//   Survey Surveyed = surveyProgram(Input, extractionTask(), Run, Result);
//   const LinkedProgram Program = linkProgram(Surveyed, Options);
//   const Groups Found = findGroups(Program);
//   Selection Asked = select(Program, Found, Types, Globs);
//   Assignment Solved = solve(Found, Asked, Avoided);   // as often as needed
//   Expected<Rendering> Text = render(Program, Found, Solved);

#ifndef FLOATCLEAN_MIGRATE_PRECISIONMIGRATION_H
#define FLOATCLEAN_MIGRATE_PRECISIONMIGRATION_H

#include "floatclean/Migrate/Selection.h"

namespace floatclean {

struct PrecisionOptions {
  enum class Origin { MostUsed, Float, Double, Both };

  Origin From = Origin::MostUsed;
  std::string Name = "FLOAT";
  /// All but `Only` are remembered for later runs.
  typeflow::SelectionGlobs Globs;
  /// Add the 48-bit setting, and make it the default.
  bool DoubleSingle = false;
};

llvm::Expected<MigrationResult> migratePrecision(const Project &Input,
                                                 const PrecisionOptions &Given,
                                                 const RunOptions &Run);

} // namespace floatclean

#endif
