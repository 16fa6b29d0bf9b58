// The predicted time of each mix, as a sum of terms. An operation costs what
// its widest operand makes it cost, and a value that goes into something of
// another format costs a conversion:
//
//   s += a * b     multiply in max(a, b)
//                  convert a and b to max(a, b), and that to max(s, a, b)
//                  add in max(s, a, b), and convert that to s

#ifndef FLOATCLEAN_LIB_TUNE_MODEL_H
#define FLOATCLEAN_LIB_TUNE_MODEL_H

#include "Mix.h"

namespace floatclean::tune {

/// From the narrowest.
inline constexpr std::array<NumberFormat, 3> AllFormats{
    NumberFormat::Float, NumberFormat::DoubleSingle, NumberFormat::Double};

/// Seconds, by the positions in `AllFormats` of two formats.
using CostTable = std::array<std::array<double, 3>, 3>;

struct Term {
  /// The widest format in each picks the cost. An operation has equal lists.
  GroupList From, To;
  CostTable Seconds{};

  double cost(const Mix &Formats) const;
};

class Model {
public:
  Model(size_t Groups, std::vector<Term> Terms);

  llvm::ArrayRef<Term> terms() const { return Terms; }
  size_t groups() const { return TermsOf.size(); }

  double cost(const Mix &Formats) const;
  /// How many times faster than all-double.
  double gain(const Mix &Formats) const;
  /// The cost of the terms that `Groups` take part in.
  double costAround(const Mix &Formats, llvm::ArrayRef<GroupId> Groups) const;
  /// Their share of the time in double; 0 if they never ran.
  double heat(llvm::ArrayRef<GroupId> Groups) const;

private:
  std::vector<Term> Terms;
  std::vector<std::vector<unsigned>> TermsOf;
  std::vector<double> Heat;
};

} // namespace floatclean::tune

#endif
