// The original's results on one input, and how a candidate is compared with
// them. A result is an array or a single number. Its error is the largest
// difference over its largest value.
//
// Three kinds of number need care:
//
//   elapsed 0.31 s     a time, which is not compared
//   sum 4.0000000001   varies with the order of atomics: that is the noise
//   error 2e-16        nothing but rounding, so it is compared absolutely

#ifndef FLOATCLEAN_LIB_TUNE_REFERENCE_H
#define FLOATCLEAN_LIB_TUNE_REFERENCE_H

#include "Tables.h"
#include "floatclean/Tune/Results.h"
#include "llvm/ADT/StringSet.h"

namespace floatclean::tune {

class Reference {
public:
  /// From several runs of the original.
  explicit Reference(std::vector<Tables> Runs);

  /// Finds the results that are only rounding: they are tiny, float multiplies
  /// them, and not even double-single keeps their first digit.
  void findRoundingResidues(const Tables &InFloat,
                            const Tables &InDoubleSingle);

  /// Takes the tiny results that `WasResidue` names for rounding too.
  void recallResidues(llvm::function_ref<bool(llvm::StringRef)> WasResidue);

  /// Leaves out the sizes in bytes that the program prints, which float halves.
  void dropSizes(const Tables &InFloat);

  Verdict compare(const Tables &Candidate) const;

  /// The smallest error that could show in the results that `Damaged` changes.
  /// Unset if their digits do not tell.
  std::optional<double> resolution(const Tables &Damaged) const;

  bool hasNumbers() const { return !Results.empty(); }

  /// The result that differs most between the runs of the original.
  Difference Noise;
  /// What is not compared since it is a time or a size; and since it varies,
  /// for all that it does not look like one.
  std::vector<std::string> Times, Unsteady;
  std::vector<std::string> Residues;

private:
  /// `Count` values of one table, `Stride` apart.
  struct Result {
    size_t Table = 0;
    size_t First = 0, Stride = 1, Count = 1;
    /// Unset for a whole line.
    std::optional<size_t> Column;
    /// Its largest magnitude, or 1 to compare it absolutely.
    double Scale = 1;
  };
  /// For each of `Expected`, the table of another run if it has as many rows.
  using Matches = std::vector<const Table *>;

  std::vector<Result> resultsOf(size_t Index) const;
  void addResults(size_t Index, llvm::ArrayRef<Matches> Others);
  Matches match(const Tables &Run) const;
  /// 0 if the run lacks the table.
  double errorOf(const Result &Each, const Matches &Run) const;
  std::string describe(const Result &Each) const;
  /// From now on it is compared absolutely.
  void markAsResidue(Result &Each);
  std::string findOtherOutput(const Tables &Run, const Matches &Matched) const;

  Tables Expected;
  std::vector<Result> Results;
  /// For each of `Expected`, whether a candidate must have it.
  std::vector<bool> IsRequired;
  llvm::StringSet<> KnownKeys;
  /// Whether even the original has lines that come and go.
  bool HasUnsteadyLines = false;
};

} // namespace floatclean::tune

#endif
