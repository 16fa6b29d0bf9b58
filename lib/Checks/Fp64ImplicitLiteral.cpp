#include "Fp64Finding.h"
#include "floatclean/Syntax/SourceText.h"

namespace floatclean {
namespace {

constexpr llvm::StringRef Explanation = R"(
A constant with no suffix is a double, and C++ converts the other operand to
match it. The same goes for a macro such as `M_PI` and for a `const` or
`constexpr` double.

    out[i] = in[i] * 0.1 + bias;      // an FP64 FMA and three conversions
    out[i] = in[i] * 0.1f + bias;     // one FP32 FMA

Most GPUs run FP64 32 or 64 times slower than FP32. nvcc does a single operation
in float if float represents the constant exactly, as in `x * 0.5`. Such a
finding is marked `folded`, and costs nothing in this build. A second operation
or `-G` brings the FP64 back, and for `1.0 / x` so does `--use_fast_math`.
`--ignore-folded` hides these findings.

The fix adds `f` to each literal of the expression. A named constant is changed
at its definition if that is right for all its uses. Otherwise it is cast where
it is used: `float(M_PI / 180.0)`. If the data's type is a template parameter or
a typedef, the fix writes `T(0.1)`, so that a double build keeps all its digits.
If the template is also instantiated for half, the fix adds an alias for the
type to compute in.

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
