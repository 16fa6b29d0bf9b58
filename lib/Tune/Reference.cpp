#include "Reference.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <cmath>

using namespace llvm;

namespace floatclean::tune {
namespace {

/// A clock differs by more than this between runs, and rounding by less.
constexpr double ClockSpread = 1e-6;
/// A number that varies by more than this says nothing about precision.
constexpr double UnsteadySpread = 1e-3;
/// A clock with so few digits may show the same in each run of the original.
constexpr unsigned CoarseDigits = 4;
constexpr double LargestResidue = 1e-9;

bool namesTime(StringRef Words) {
  static const Regex Label("time|timing|elapsed|took|second|duration|latency|"
                           "flop|op/s|b/s|bandwidth|"
                           "throughput|speed-?up|(^|[^a-z])(date|fom)([^a-z]|$)"
                           "|[([](s|ms|us|sec)[])]",
                           Regex::IgnoreCase);
  return Label.match(Words);
}

/// Judged by the words around the number.
bool looksLikeTime(const Table &Line, size_t Column) {
  static const Regex Unit(
      "^[[:space:]([]*([kmgt]?flop[/s]*|cycles|"
      "([a-z]*/)?([mun]?s|[mun]?secs?|[a-z]*seconds?))([^a-z0-9_=:]|$)",
      Regex::IgnoreCase);
  return Line.isText() &&
         (namesTime(Line.Words[Column]) || Unit.match(Line.Words[Column + 1]));
}

/// For a table of timers, whose rows show nothing but a name. Whole numbers in
/// it are counts.
bool standsUnderTimes(const Table &Line, size_t Column) {
  double First = Line.Values[Column];
  return Line.width() > 1 && Line.Digits[Column] <= CoarseDigits &&
         (First == 0 || First != std::round(First) ||
          Line.Digits[Column] > std::log10(std::fabs(First)) + 1) &&
         namesTime(Line.Heading);
}

/// "Time steps: 25" is a result, however few its digits.
bool mayBeCoarseClock(const Table &Line, size_t Column) {
  static const Regex Count("(time.?steps?|times [a-z ]*)[ :=]*$",
                           Regex::IgnoreCase);
  return Line.Digits[Column] <= CoarseDigits &&
         !Count.match(Line.Words[Column]);
}

/// Such a line may change its unit, and so its words.
bool holdsOnlyTimes(const Table &Line) {
  return Line.width() > 0 && all_of(seq(Line.width()), [&](size_t Column) {
           return looksLikeTime(Line, Column);
         });
}

void addOnce(std::vector<std::string> &Names, std::string Name) {
  if (Names.empty() || Names.back() != Name)
    Names.push_back(std::move(Name));
}

} // namespace

Reference::Reference(std::vector<Tables> Runs) {
  for (const Tables &Run : Runs)
    for (const Table &Each : Run)
      KnownKeys.insert(Each.key());
  Expected = std::move(Runs.front());
  HasUnsteadyLines = KnownKeys.size() > Expected.size();
  std::vector<Matches> Others;
  for (const Tables &Run : drop_begin(Runs))
    Others.push_back(match(Run));
  for (size_t Index = 0; Index < Expected.size(); ++Index) {
    bool IsSteady =
        all_of(Others, [&](const Matches &Run) { return Run[Index]; });
    size_t Before = Results.size();
    if (IsSteady)
      addResults(Index, Others);
    else
      Unsteady.push_back(Expected[Index].describe());
    IsRequired.push_back(IsSteady && (Results.size() > Before ||
                                      !holdsOnlyTimes(Expected[Index])));
  }
}

std::vector<Reference::Result> Reference::resultsOf(size_t Index) const {
  const Table &Whole = Expected[Index];
  size_t Width = Whole.width();
  std::vector<Result> Found;
  if (!Whole.isText() || Whole.Rows >= ShortestArray) {
    for (size_t Column = 0; Column < Width && Whole.Rows > 0; ++Column)
      Found.push_back({Index, Column, Width, Whole.Rows, Column});
  } else if (Width >= ShortestArray &&
             none_of(
                 ArrayRef(Whole.Words).slice(1, Width - 1),
                 [](StringRef Between) { return any_of(Between, isAlpha); })) {
    for (size_t Row = 0; Row < Whole.Rows; ++Row)
      Found.push_back({Index, Row * Width, 1, Width});
  } else {
    for (size_t Cell = 0; Cell < Whole.Values.size(); ++Cell)
      Found.push_back({Index, Cell, 1, 1, Cell % Width});
  }
  for (Result &Each : Found) {
    double Largest = 0;
    for (size_t Step = 0; Step < Each.Count; ++Step)
      if (double Value = Whole.Values[Each.First + (Step * Each.Stride)];
          std::isfinite(Value))
        Largest = std::max(Largest, std::fabs(Value));
    Each.Scale = Largest > 0 ? Largest : 1;
  }
  return Found;
}

void Reference::addResults(size_t Index, ArrayRef<Matches> Others) {
  const Table &Whole = Expected[Index];
  for (Result &Each : resultsOf(Index)) {
    auto SpreadOf = [&] {
      double Spread = 0;
      for (const Matches &Run : Others)
        Spread = std::max(Spread, errorOf(Each, Run));
      return Spread;
    };
    double Spread = SpreadOf();
    size_t Column = Each.Column.value_or(0);
    if (Each.Column &&
        (standsUnderTimes(Whole, Column) ||
         (looksLikeTime(Whole, Column) &&
          (Spread > ClockSpread || mayBeCoarseClock(Whole, Column))))) {
      addOnce(Times, describe(Each));
      continue;
    }
    bool IsResidue = Spread > UnsteadySpread && Each.Scale < LargestResidue;
    if (IsResidue) {
      markAsResidue(Each);
      Spread = SpreadOf();
    }
    // Rounding would not show in few digits. A buffer holds no time, so all its
    // spread is noise.
    bool IsCoarse = !IsResidue && Whole.Digits[Column] <= CoarseDigits + 1;
    if (Whole.isText() && Spread > (IsCoarse ? 0 : UnsteadySpread)) {
      addOnce(Unsteady, describe(Each));
      continue;
    }
    if (Spread > Noise.Error)
      Noise = {describe(Each), Spread};
    Results.push_back(Each);
  }
}

Reference::Matches Reference::match(const Tables &Run) const {
  StringMap<const Table *> ByKey;
  for (const Table &Each : Run)
    ByKey.try_emplace(Each.key(), &Each);
  Matches Found;
  for (const Table &Each : Expected) {
    const Table *Other = ByKey.lookup(Each.key());
    bool Fits = Other && Other->Rows == Each.Rows;
    Found.push_back(Fits ? Other : nullptr);
  }
  return Found;
}

double Reference::errorOf(const Result &Each, const Matches &Run) const {
  double Largest = 0;
  for (size_t Step = 0; Run[Each.Table] && Step < Each.Count; ++Step) {
    size_t Cell = Each.First + (Step * Each.Stride);
    double Wanted = Expected[Each.Table].Values[Cell];
    double Got = Run[Each.Table]->Values[Cell];
    if (Got == Wanted || (std::isnan(Got) && std::isnan(Wanted)))
      continue;
    if (!std::isfinite(Got) || !std::isfinite(Wanted))
      return Infinity;
    Largest = std::max(Largest, std::fabs(Got - Wanted));
  }
  return Largest / Each.Scale;
}

std::string Reference::describe(const Result &Each) const {
  return Expected[Each.Table].describe(Each.Column);
}

void Reference::markAsResidue(Result &Each) {
  addOnce(Residues, describe(Each));
  Each.Scale = 1;
}

void Reference::findRoundingResidues(const Tables &InFloat,
                                     const Tables &InDoubleSingle) {
  Matches Narrow = match(InFloat), Paired = match(InDoubleSingle);
  for (Result &Each : Results)
    if (Each.Scale < LargestResidue && errorOf(Each, Paired) > 0.1 &&
        // Float may have crashed, or printed other lines.
        (!Narrow[Each.Table] || errorOf(Each, Narrow) > 1000))
      markAsResidue(Each);
}

void Reference::recallResidues(function_ref<bool(StringRef)> WasResidue) {
  for (Result &Each : Results)
    if (Each.Scale < LargestResidue && WasResidue(describe(Each)))
      markAsResidue(Each);
}

void Reference::dropSizes(const Tables &InFloat) {
  static const Regex Size(
      "byte|sizeof|size of|memory|foot ?print|[ (#][kmg]i?b([^a-z]|$)",
      Regex::IgnoreCase);
  Matches Narrow = match(InFloat);
  erase_if(Results, [&](const Result &Each) {
    const Table &Whole = Expected[Each.Table];
    double Error = errorOf(Each, Narrow);
    bool IsSize =
        Error > 0.01 && Error < 0.51 && Each.Count == 1 && Whole.isText() &&
        Narrow[Each.Table]->Values[Each.First] < Whole.Values[Each.First] &&
        Size.match(Whole.Words[*Each.Column] + "#" +
                   Whole.Words[*Each.Column + 1]);
    if (IsSize)
      addOnce(Times, describe(Each));
    return IsSize;
  });
}

std::string Reference::findOtherOutput(const Tables &Run,
                                       const Matches &Matched) const {
  for (auto [Each, Required, Other] : zip(Expected, IsRequired, Matched))
    if (Required && !Other) {
      bool HasIt = any_of(
          Run, [&](const Table &Got) { return Got.key() == Each.key(); });
      return Each.describe() + (HasIt ? " has another length" : " is missing");
    }
  for (const Table &Each : Run)
    if (!HasUnsteadyLines && !KnownKeys.contains(Each.key()) &&
        !holdsOnlyTimes(Each))
      return Each.describe() + " is new";
  return "";
}

Verdict Reference::compare(const Tables &Candidate) const {
  Matches Matched = match(Candidate);
  Verdict Outcome{.Detail = findOtherOutput(Candidate, Matched)};
  for (const Result &Each : Results)
    if (double Error = errorOf(Each, Matched); Error > Outcome.error())
      Outcome.Differences.push_back({describe(Each), Error});
  if (!Outcome.Detail.empty())
    Outcome.Why = Verdict::Fault::OtherOutput;
  return Outcome;
}

std::optional<double> Reference::resolution(const Tables &Damaged) const {
  Matches Matched = match(Damaged);
  std::optional<double> Finest;
  for (const Result &Each : Results) {
    if (errorOf(Each, Matched) <= Noise.Error)
      continue;
    // `%g` drops the zeros at the end of a round number.
    size_t Column = Each.Column.value_or(0);
    unsigned Digits = std::max(Expected[Each.Table].Digits[Column],
                               Matched[Each.Table]->Digits[Column]);
    double LastPlace =
        std::pow(10, std::floor(std::log10(Each.Scale)) + 1 - Digits);
    // Where the original is 0 or only rounding, the digits say nothing.
    if (Each.Scale != 1 ||
        std::fabs(Expected[Each.Table].Values[Each.First]) > LargestResidue)
      Finest = std::min(Finest.value_or(Infinity), LastPlace / Each.Scale);
  }
  return Finest;
}

} // namespace floatclean::tune
