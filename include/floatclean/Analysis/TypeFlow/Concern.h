// The kinds of reason for which a migration keeps a type or lists a place. The
// review has one cure for each; see lib/Migrate/Precision/Causes.cpp.

#ifndef FLOATCLEAN_ANALYSIS_TYPEFLOW_CONCERN_H
#define FLOATCLEAN_ANALYSIS_TYPEFLOW_CONCERN_H

namespace floatclean::typeflow {

/// Among causes that leave no FP64, the earlier one is shown first.
enum class Concern {
  // Things that change, and may then be wrong.

  /// It changes although there is a reason to keep it.
  Overruled,
  LeavesRange,
  Tolerance,
  LongSum,
  UncheckedSize,
  /// Code that no job compiled.
  Unseen,
  /// The remark says what to do.
  Behaviour,
  SharedMacro,

  // Reasons to keep a type.

  /// Its bytes are read as something else.
  Punning,
  /// Code outside the project takes or defines it.
  OutsideCode,
  /// Code outside the project may call the function.
  Exported,
  OutsidePaths,
  Library,
  TypeTag,
  Size,
  BinaryFile,
  /// The same code exists for the other precision.
  Twin,
  /// The code names the type on purpose, as a `static_assert` does.
  Language,
  /// It allows float and double, and rules out only double-single, which is a
  /// class.
  NoClass,
  /// A line did not compile once changed.
  Obstacle,
  /// It has the named type of another migration.
  OtherType,
  Range,
  WholeNumber,
  Time,
  HostSum,
  /// `--keep-sums` keeps it.
  KeptSum,
  Request,
  /// It has no reason of its own.
  Neighbour
};

} // namespace floatclean::typeflow

#endif
