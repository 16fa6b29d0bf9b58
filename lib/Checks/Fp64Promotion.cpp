#include "Fp64Finding.h"
#include "floatclean/Syntax/SourceText.h"

using namespace clang;

namespace floatclean {
namespace {

constexpr StringRef Explanation = R"(
A parameter, field, `__constant__` or local that is declared double pulls the
float data beside it into FP64, and the result is then rounded to float anyway.

    __global__ void blend(float *avg, const float *g, double keep) {
      avg[i] = keep * avg[i] + (1 - keep) * g[i];      // all in FP64

Declare it float, and convert the value once on the host. If you want the
double, write a cast: `double(avg[i])` silences the check. The check is also
silent if the result is stored as a double or added to a double accumulator, and
in a kernel that is instantiated for double.

Every fix is unsafe, because the `double` may be intended. For a local variable,
the fix changes its type. For a parameter or field, it adds a cast at the use,
so one conversion remains.
)";

std::string describe(const fp64::Accident &Found, const ASTContext &AST) {
  const NamedDecl *Declared = Found.Declared;
  if (!Declared || !Declared->getIdentifier())
    return quote(Found.Culprit->getSourceRange(), AST) + " is a double";
  std::string Name = ("'" + Declared->getName() + "'").str();
  if (isa<FunctionDecl>(Declared))
    return Name + " returns a double";
  const auto *Holder = dyn_cast<ValueDecl>(Declared);
  if (Holder && !Holder->getType().getNonReferenceType()->isArithmeticType())
    return Name + " holds doubles";
  const char *Kind = isa<ParmVarDecl>(Declared) ? "parameter "
                     : isa<FieldDecl>(Declared) ? "field "
                                                : "";
  return Kind + Name + " is a double";
}

void run(CheckContext &Context) {
  reportAccidents(Context, fp64::Cause::Declaration, describe);
}

} // namespace

const Check Fp64Promotion = {
    {"fp64-promotion", CheckFamily::Fp64, Severity::Warning,
     "Something declared double pulls float data into FP64",
     Explanation.trim()},
    run};

} // namespace floatclean
