#include "floatclean/Analysis/Fp64/Regions.h"
#include "floatclean/Checks/Check.h"
#include "floatclean/Syntax/Expressions.h"
#include "floatclean/Syntax/SourceText.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace floatclean {
namespace {

using namespace fp64;

constexpr StringRef Explanation = R"(
A float math function rounds a double argument to about seven digits, and its
result has no more. A template that is written for float and also instantiated
for double often has this slip.

    T low = fminf(z, 0);       // with T = double, z loses nine digits
    T low = fmin(z, T(0));

Remove the `f` from the function's name. Also give every argument the data's
type, as in `T(0)`; otherwise the float instantiation will call the double
function. If float is enough, write a cast: `expf(float(z))` silences the check.
)";

void run(CheckContext &Context) {
  const ASTContext &AST = Context.Code.AST;
  const auto &All = Context.get<Regions>();
  // A double that is an accident loses nothing that was wanted.
  llvm::DenseSet<std::pair<const DeviceFunction *, const Expr *>> Rounded;
  for (const Region *TheRegion : All.Deliberate)
    for (const Sink &End : TheRegion->Sinks)
      if (End.To == SinkKind::Float && !End.Of->Known)
        Rounded.insert({TheRegion->Function, End.Of->Source});
  for (const DeviceFunction &Function : Context.Code.Functions)
    for (const CallExpr *Call : All.narrowCallsOf(Function)) {
      const MathFunction *Math = mathFunctionOf(*Call);
      auto Argument = llvm::find_if(Call->arguments(), [&](const Expr *Each) {
        return Rounded.contains({&Function, Each->IgnoreParenImpCasts()});
      });
      if (!Math || Argument == Call->arg_end())
        continue;
      Finding Report;
      Report.Level = Severity::Note;
      Report.Where = placeOf(Call->getSourceRange(), AST);
      Report.Message = llvm::formatv(
          "'{0}' rounds the double {1} to float; '{2}' would keep its digits",
          Math->FloatName, quote((*Argument)->getSourceRange(), AST),
          Math->Name);
      Report.NoFix = "the double function is slower, and only you know whether "
                     "the digits are needed";
      Context.report(Function, std::move(Report));
    }
}

} // namespace

const Check PrecisionNarrowCall = {
    {"precision-narrow-call", CheckFamily::Precision, Severity::Note,
     "A float math function rounds double data", Explanation.trim()},
    run};

} // namespace floatclean
