#include "Fp64Finding.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace floatclean {
namespace {

constexpr StringRef Explanation = R"(
A math function runs in float only if all its numeric arguments are floats. One
integer or double among them selects the double version, even if there is no
double literal.

    y = pow(x, 2);         // about 90 FP64 instructions
    y = x * x;             // one FP32 multiplication

`sqrt(n)`, `max(x, 0.0)` and `fma(i, 3, x)` do the same. A few functions have no
float overload at all, among them `norm3d`, `rhypot` and
`curand_uniform_double`. HIP lacks more float overloads, such as those of
`rsqrt`, `exp10` and `sinpi`, so porting CUDA code can add FP64. HIP does have
`pow(float, int)`.

The fix rewrites an integer power up to the eighth as a product, if the base has
no side effects. In code that may also be built for double, it does so only for
a square or a reciprocal. In other cases it makes each argument a float, or
calls the float function. Under `--use_fast_math` a float `pow` gives NaN for a
negative base, so that fix is unsafe there.
)";

std::string describe(const fp64::Accident &Found, const ASTContext &AST) {
  auto Blamed =
      llvm::find_if(Found.TheRegion->Values, [&](const fp64::Value *Node) {
        return Node->Math && Node->Source == Found.Culprit;
      });
  assert(Blamed != Found.TheRegion->Values.end() &&
         "the culprit is a call in the region");
  const fp64::Value &Call = **Blamed;
  std::string Name = ("'" + Call.Math->Name + "'").str();
  if (Call.Math->has(MathFunction::DoubleOnly))
    return Name + " is the double version of '" + Call.Math->FloatName.str() +
           "'";
  if (Call.Math->lacksFloatOverload(AST.getLangOpts().HIP))
    return Name + " has no float overload in HIP, where that is '" +
           Call.Math->FloatName.str() + "'";
  SmallVector<std::string> Types;
  for (const fp64::Value *Argument : Call.Operands) {
    QualType Type = Argument->Source->getType().getUnqualifiedType();
    Types.push_back(
        Type->isDependentType()
            ? "float"
            : Type.getCanonicalType().getUnqualifiedType().getAsString(
                  AST.getPrintingPolicy()));
  }
  return Name + " of (" + llvm::join(Types, ", ") + ") is the double overload";
}

void run(CheckContext &Context) {
  reportAccidents(Context, fp64::Cause::MathCall, describe);
}

} // namespace

const Check Fp64MathCall = {
    {"fp64-math-call", CheckFamily::Fp64, Severity::Warning,
     "A math call on float or integer data selects the double function",
     Explanation.trim()},
    run};

} // namespace floatclean
