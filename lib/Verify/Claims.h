// What the checks expect on each line of the user's source.

#ifndef FLOATCLEAN_LIB_VERIFY_CLAIMS_H
#define FLOATCLEAN_LIB_VERIFY_CLAIMS_H

#include "Statements.h"
#include "floatclean/Core/CheckFacts.h"
#include "llvm/ADT/StringMap.h"

namespace floatclean::verify {

/// What the checks know about the user's files.
struct SourceFacts {
  std::vector<Finding> Findings;
  /// Silenced by a comment, the settings or the filter.
  std::vector<Finding> Suppressed;
  std::vector<SilentRegion> SilentRegions;
  std::vector<KernelInstance> Kernels;
};

/// The lists hold indices into `SourceFacts::Findings`. Findings that stand on
/// the line come before those that only have a note there.
struct Claims {
  /// FP64 findings that are expected to cost instructions.
  std::vector<unsigned> Emitted;
  /// FP64 findings that the compiler is expected to optimise away.
  std::vector<unsigned> Folded;
  /// Findings about accesses that could be wider.
  std::vector<unsigned> Memory;
  /// Findings that have a `Slowdown`.
  std::vector<unsigned> Slow;
  /// The deliberate FP64 here.
  std::vector<const SilentRegion *> InDouble;
  /// Whether an FP64 finding here was turned off.
  bool Suppressed = false;
  /// Whether the user asked for double here.
  bool Deliberate = false;
  /// The same, but only in the kernels that were instantiated for double.
  bool ForDouble = false;
  /// The functions called here that use FP64 on float arguments.
  std::vector<llvm::StringRef> LibraryFunctions;

  bool operator==(const Claims &) const = default;
};

class ClaimIndex {
public:
  /// Both must outlive this.
  ClaimIndex(const SourceFacts &Facts, const Workspace &Sources);

  /// The claims on `Line`; if there are none, those on the rest of the
  /// statement that it begins. The result lasts as long as the index.
  const Claims &on(const SourceLine &Line);

  const Finding &finding(unsigned Index) const { return Facts.Findings[Index]; }

  /// Whether the kernel with this demangled name was instantiated for double.
  /// Unset if the checks know it by another name, as they may one that takes a
  /// lambda.
  std::optional<bool> isForDouble(llvm::StringRef Kernel) const;

private:
  Claims collect(const SourceLine &First, unsigned LastLine) const;

  const SourceFacts &Facts;
  StatementFinder Statements;
  std::map<SourceLine, Claims> ByLine;
  llvm::StringMap<bool> ForDoubleByKernel;
};

} // namespace floatclean::verify

#endif
