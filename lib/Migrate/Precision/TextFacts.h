// Facts that the syntax tree does not keep, read from the tokens instead.

#ifndef FLOATCLEAN_MIGRATE_PRECISION_TEXTFACTS_H
#define FLOATCLEAN_MIGRATE_PRECISION_TEXTFACTS_H

#include "PrecisionHeader.h"
#include "Program.h"

namespace floatclean::typeflow {

/// Ties the types in `template void f<double>(double *);` to the uses of `f`.
void readExplicitInstantiations(Program &Whole, Precision Source);

/// Pins the variables of OpenMP reductions and atomics, which take no class.
void pinOpenMpScalars(Program &Whole);

/// From each file to the files that it includes inside a function, an
/// initialiser or a namespace.
std::vector<Link> findFragments(const Program &Whole);

/// The project's own `typedef double NAME;` or `#define NAME double`.
struct AdoptedAlias {
  Span Keyword;
  /// The text to remove; unset in a namespace or class, where the alias stays.
  Span Definition;
};

std::vector<AdoptedAlias> findAdoptedAliases(const Program &Whole,
                                             llvm::StringRef Name,
                                             Precision Source);

/// The names of all macros that the project or its build defines.
llvm::StringSet<> findMacros(const Program &Whole,
                             llvm::ArrayRef<JobResult> Jobs);

/// Fails if the project already uses one of `Names`.
llvm::Error checkNameClashes(const Program &Whole,
                             llvm::ArrayRef<std::string> Names);

/// Lists the code that may need the migration but that no job saw.
void listUnseenCode(const Program &Whole, Precision Source,
                    const llvm::StringSet<> &ChangedNames,
                    std::vector<ReviewItem> &Review);

} // namespace floatclean::typeflow

#endif
