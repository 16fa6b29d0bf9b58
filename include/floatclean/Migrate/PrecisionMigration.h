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

#include "floatclean/Migrate/Migration.h"

namespace floatclean {

struct PrecisionOptions {
  enum class Origin { MostUsed, Float, Double, Both };

  Origin From = Origin::MostUsed;
  std::string Name = "FLOAT";
  /// Globs of functions, variables, types and files.
  std::vector<std::string> Only;
  std::vector<std::string> Keep;
  /// Add the 48-bit setting, and make it the default.
  bool DoubleSingle = false;
};

llvm::Expected<MigrationResult>
migratePrecision(const Project &Input, const PrecisionOptions &Options,
                 const RunOptions &Run);

} // namespace floatclean

#endif
