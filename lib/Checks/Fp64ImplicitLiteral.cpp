#include "Fp64Finding.h"
#include "floatclean/Syntax/SourceText.h"

namespace floatclean {
namespace {

constexpr llvm::StringRef Explanation = R"(
A constant with no suffix is a double, and C++ converts the other operand to
match it. The same goes for a macro such as `M_PI` and for a `const` or
`constexpr` double.

    out[i] = in[i] * 0.1 + bias;      // two conversions up, an FP64 FMA, one down
    out[i] = in[i] * 0.1f + bias;     // one FP32 FMA

Most GPUs run FP64 32 or 64 times slower than FP32. nvcc narrows a single
operation with a constant that float holds exactly, as in `x * 0.5`. Such a
finding is marked `folded`: it costs nothing today, but a second operation or
`-G` changes that, and for `1.0 / x` so does `--use_fast_math`.
`--ignore-folded` hides these.

The fix adds `f` to each literal of the expression. A named constant gets it at
its definition if all its uses agree, and is otherwise cast where it is used:
`float(M_PI / 180.0)`. In a template, or beside a precision typedef, it writes
`T(0.1)`, so that the double build keeps all its digits. A template that also
serves half gets an alias for the type to compute in.

In OpenCL C the fix writes `M_PI_F` and C casts. There a double constant can
also stop the build: `fmax(x, 0.0)` and `v4 * 0.5` compile only for devices
without FP64, on which the constant is a float.
)";

void run(CheckContext &Context) {
  reportAccidents(
      Context, fp64::Cause::Constant,
      [](const fp64::Accident &Found, const clang::ASTContext &AST) {
        return quote(Found.Culprit->getSourceRange(), AST) + " is a double";
      });
}

} // namespace

const Check Fp64ImplicitLiteral = {
    {"fp64-implicit-literal", CheckFamily::Fp64, Severity::Warning,
     "A double constant pulls float or integer arithmetic into FP64",
     Explanation.trim()},
    run};

} // namespace floatclean
