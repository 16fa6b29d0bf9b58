// Reads the type-flow facts off a syntax tree.
//
// The facts depend on the project alone, never on what a migration is asked to
// do, so one cached parse serves every choice of precisions. How the tree is
// read is described in lib/Analysis/TypeFlow/ReadState.h.

#ifndef FLOATCLEAN_ANALYSIS_TYPEFLOW_EXTRACT_H
#define FLOATCLEAN_ANALYSIS_TYPEFLOW_EXTRACT_H

#include "floatclean/Analysis/TypeFlow/Facts.h"

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace floatclean::typeflow {

/// What the tree does not say about the project.
struct ExtractOptions {
  bool FastMath = false;
  /// The type that an earlier run introduced, and the header that defines it.
  /// Both are empty if there was no such run.
  std::string Name;
  std::string Header;
  /// The headers of other named types, which count as a library's.
  std::vector<std::string> OtherHeaders;
};

/// What one tree says about one source precision. The `Facts` are serialised,
/// since a migration unpacks only one of a unit's readings.
struct Reading {
  /// A hash for each place where device code declares or reads the precision.
  std::vector<uint64_t> DeviceUses;
  /// The facts under `CallRule::Follow`.
  std::string Following;
  /// The facts under `CallRule::Convert`, if the rule matters in this tree.
  std::optional<std::string> Converting;

  const std::string &factsFor(CallRule Rule) const {
    return Rule == CallRule::Convert && Converting ? *Converting : Following;
  }
};

struct UnitFacts {
  Reading OfFloat, OfDouble;

  const Reading &of(Precision Source) const {
    return Source == Precision::Float ? OfFloat : OfDouble;
  }
};

UnitFacts extractFacts(clang::ASTContext &AST, clang::Preprocessor &PP,
                       const ExtractOptions &Options);

} // namespace floatclean::typeflow

#endif
