#include "Narrower.h"
#include "floatclean/Syntax/Constants.h"
#include "floatclean/Syntax/Expressions.h"
#include "floatclean/Syntax/Macros.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace clang;

namespace floatclean::fp64 {
namespace {

/// A longer product is harder to read than the call of `pow`.
constexpr size_t LongestProduct = 256;
constexpr double HighestRepeatedPower = 8;

/// The value of an exponent that is written as a small whole number; else 0. A
/// named one may get another value one day.
int smallWholeExponent(const Value &Exponent, const ASTContext &AST) {
  const Expr *Negated = negatedOperand(*Exponent.Source);
  const Expr &Digits = Negated ? *Negated : *Exponent.Source;
  std::optional<TextSpan> Span = spanOf(Digits.getSourceRange(), AST);
  double Number = Exponent.Known.value_or(0);
  return isNumberLiteral(Digits) && Span && llvm::isDigit(Span->Text.front()) &&
                 std::fabs(Number) <= HighestRepeatedPower &&
                 Number == std::floor(Number)
             ? static_cast<int>(Number)
             : 0;
}

} // namespace

StringRef Narrower::floatNameOf(const MathFunction &Math) const {
  return AST.getLangOpts().OpenCL ? Math.Name : Math.FloatName;
}

void Narrower::narrowCall(const Value &Node, const Value *User) {
  const MathFunction &Math = *Node.Math;
  if (Math.Name == "pow") {
    if (writeAsProduct(Node, User))
      return;
    // A fix may run unattended, so only a base that is known makes it safe.
    if (Mode.FastMath && fastPowMayGiveNaN(Node.Operands.front()->Known,
                                           /*Exponent=*/std::nullopt))
      warn(Hazard::Kind::Range,
           "under fast math 'powf' gives NaN for a negative base");
  }
  if (Math.lacksFloatOverload(AST.getLangOpts().HIP || Type.SuitsHip)) {
    const Expr &Callee =
        *cast<CallExpr>(Node.Source)->getCallee()->IgnoreParenImpCasts();
    edit(Callee.getEndLoc(), [&](const TextSpan &Name) {
      return SmallVector<Edit, 2>{Name.replaceWith(Math.FloatName.str())};
    });
    if (Scope.hides(Math.FloatName))
      fail("'" + Math.FloatName + "' means something else here");
    if (Math.has(MathFunction::Impure))
      warn(Hazard::Kind::Behaviour,
           "'" + Math.FloatName + "' draws another sequence of numbers");
    if (!Type.Type.empty())
      Result.markMisfit(
          ("'" + Math.FloatName + "' is float whatever '" + Type.Type + "' is")
              .str());
  }
  for (const Value *Operand : Node.Operands)
    narrow(*Operand, &Node);
}

std::optional<TextSpan>
Narrower::spanToReplace(const Value &Whole,
                        ArrayRef<const Value *> Parts) const {
  std::optional<TextSpan> Outer = spanOf(Whole.Source->getSourceRange(), AST);
  if (!Outer || Outer->Text.contains('\n') || Outer->Text.contains("/*"))
    return std::nullopt;
  for (const Value *Part : Parts) {
    auto Inner = spanOf(Part->Source->getSourceRange(), AST);
    if (!Inner || Inner->File != Outer->File ||
        Inner->Offset <= Outer->Offset || Inner->end() >= Outer->end())
      return std::nullopt;
  }
  // A macro's use, such as `SQUARE(x)`, stays a use.
  if (!macrosAround(Whole.Source->getExprLoc(), AST).empty())
    return std::nullopt;
  return Outer;
}

std::string Narrower::copyOf(const Value &Part, const Value &Call,
                             bool IsFactor, bool IsCast) {
  std::optional<TextSpan> Span = spanOf(Part.Source->getSourceRange(), AST);
  assert(Span && "spanToReplace has seen it");
  size_t Removals = Result.CastRemovals.size();
  std::vector<Edit> Outside = std::exchange(Result.Edits, {});
  Copied[&Part] = IsFactor;
  if (IsCast)
    convert(*Part.Source);
  else if (Part.Kind != Op::Widened)
    narrow(Part, &Call);
  std::vector<Edit> Inside;
  // An edit in a macro's body stays one.
  for (Edit &Change : std::exchange(Result.Edits, std::move(Outside)))
    (Span->contains(Change) ? Inside : Result.Edits)
        .push_back(std::move(Change));
  Result.CastRemovals.resize(Removals);
  std::optional<std::string> Text = llvm::expectedToOptional(
      applyEdits(Span->FileText, Inside, Span->Offset, Span->end()));
  if (!Text)
    fail("its parts share text, as through a macro, and need different edits");
  bool IsBare = !IsFactor || (IsCast && !Type.UsesCCasts) ||
                !needsParentheses(*Part.Source);
  return IsBare ? Text.value_or("") : "(" + Text.value_or("") + ")";
}

bool Narrower::writeAsProduct(const Value &Power, const Value *User) {
  const Value &Base = *Power.Operands[0];
  std::optional<TextSpan> Call = spanToReplace(Power, &Base);
  int Degree = smallWholeExponent(*Power.Operands[1], AST);
  size_t Times = std::abs(Degree);
  // In a double build, a product of several roundings would differ from `pow`.
  bool IsExact = Times == 1 || Degree == 2;
  if (!Call || Times == 0 || (!Type.Type.empty() && !IsExact) ||
      Call->Text.size() * Times > LongestProduct || !canRepeat(*Base.Source))
    return false;
  Out.Numbers.Products[&Power] = Degree;
  std::string Factor = copyOf(Base, Power, /*IsFactor=*/true,
                              Base.Kind == Op::Widened &&
                                  needsCast(*Base.Source, /*IsRepeated=*/true));
  std::string Product = llvm::join(std::vector(Times, Factor), " * ");
  if (Degree < 0)
    Product = "1 / " + (Times == 1 ? Product : "(" + Product + ")");
  Result.Edits.push_back(Call->replaceWith(
      standsAlone(Power, User, *Call) ? Product : "(" + Product + ")"));
  return true;
}

bool Narrower::standsAlone(const Value &Call, const Value *User,
                           const TextSpan &Span) const {
  // The text around the call tells nothing if the call is copied elsewhere.
  if (auto Copy = Copied.find(&Call); Copy != Copied.end())
    return !Copy->second;
  if (Call.Source->getBeginLoc().isMacroID())
    return false;
  StringRef Before = Span.before().rtrim(), After = Span.after().ltrim();
  if (User && (User->Kind == Op::Add || User->Kind == Op::Subtract))
    return true;
  return (Before.ends_with("return") || Before.ends_with("=") ||
          Before.ends_with("(") || Before.ends_with(",")) &&
         After.find_first_of(";,)") == 0;
}

std::string Narrower::writeArgument(const StableForm &Form,
                                    const StableForm::Product &Argument) {
  std::string Text = Form.NegatesArgument ? "-" : "";
  for (auto [Index, Each] : llvm::enumerate(Argument)) {
    if (Index > 0 || Each.Divides)
      Text +=
          std::string(Index > 0 ? "" : "1") + (Each.Divides ? " / " : " * ");
    bool IsFactor = Argument.size() > 1 || !Text.empty();
    // Without the double beside them, integers would compute as integers.
    Text += copyOf(*Each.Of, *Form.Whole, IsFactor,
                   Each.Of->Kind == Op::Widened && needsCast(*Each.Of->Source));
  }
  return Text;
}

bool Narrower::writeStableForm(const Value &Whole) {
  std::optional<StableForm> Form = stableFormOf(Whole);
  StringRef CopySign = floatNameOf(*findMathFunction("copysign"));
  if (!Form || !Type.Type.empty() || Wanted == Forms::None ||
      (Wanted == Forms::AlwaysBetter && !Form->IsAlwaysBetter) ||
      Scope.hides(floatNameOf(*Form->Function)) ||
      (Form->Function->Name.ends_with("pi") && !AST.getLangOpts().CUDA &&
       !AST.getLangOpts().OpenCL) ||
      (Form->isSignedPower() && (Mode.FastMath || Scope.hides(CopySign))))
    return false;
  SmallVector<const Value *> Parts;
  for (const StableForm::Product &Argument : Form->Arguments)
    for (const StableForm::Factor &Each : Argument)
      Parts.push_back(Each.Of);
  std::optional<TextSpan> Span = spanToReplace(Whole, Parts);
  if (!Span || Whole.Source->getBeginLoc().isMacroID())
    return false;
  SmallVector<std::string> Arguments;
  for (const StableForm::Product &Argument : Form->Arguments)
    Arguments.push_back(writeArgument(*Form, Argument));
  Edit Call = Span->replaceWith(((Form->NegatesResult ? "-" : "") +
                                 floatNameOf(*Form->Function) + "(" +
                                 llvm::join(Arguments, ", ") + ")")
                                    .str());
  if (Form->isSignedPower())
    Call.Text = llvm::formatv(
        "{0}({1}, {2} % 2 ? {3} : 1.0f)", CopySign, Call.Text,
        copyOf(*Parts[1], Whole, /*IsFactor=*/true, /*IsCast=*/false),
        Arguments[0]);
  // A call needs none of the parentheses that a difference did.
  if (CastText Group = spellCast("", Span->FileText, Call.Offset, Call.Length,
                                 CastStyle::Functional);
      !Form->NegatesResult) {
    Call.Offset = Group.Offset;
    Call.Length = Group.Length;
  }
  Result.Edits.push_back(std::move(Call));
  Out.Numbers.Forms.push_back(std::move(*Form));
  return true;
}

} // namespace floatclean::fp64
