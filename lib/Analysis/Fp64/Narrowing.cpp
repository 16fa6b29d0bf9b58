// Before:  y = pow(x, 2) * M_PI + sqrt(n) * 0.1;
// After:   y = (x * x) * float(M_PI) + sqrt(float(n)) * 0.1f;

#include "floatclean/Analysis/Fp64/Narrowing.h"
#include "floatclean/Analysis/Fp64/PrecisionName.h"
#include "floatclean/Syntax/CastText.h"
#include "floatclean/Syntax/Constants.h"
#include "floatclean/Syntax/Expressions.h"
#include "floatclean/Syntax/FloatTypes.h"
#include "floatclean/Syntax/SourceText.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace floatclean::fp64 {
namespace {

/// A longer product is harder to read than the call of `pow`.
constexpr size_t LongestProduct = 200;
constexpr double HighestRepeatedPower = 8;

bool isLiteral(const Expr &Node) {
  return isa<FloatingLiteral, IntegerLiteral>(Node);
}

/// The value of an exponent that is written as a small whole number; else 0. A
/// named one may get another value one day.
int smallWholeExponent(const Value &Exponent, const ASTContext &AST) {
  const Expr *Negated = negatedOperand(*Exponent.Source);
  const Expr &Digits = Negated ? *Negated : *Exponent.Source;
  std::optional<TextSpan> Span = spanOf(Digits.getSourceRange(), AST);
  double Number = Exponent.Known.value_or(0);
  return isLiteral(Digits) && Span && llvm::isDigit(Span->Text.front()) &&
                 std::fabs(Number) <= HighestRepeatedPower &&
                 Number == std::floor(Number)
             ? static_cast<int>(Number)
             : 0;
}

/// `Span`'s text with `Edits` applied; unset if one of them lies outside it.
std::optional<std::string> textAfter(const TextSpan &Span,
                                     std::vector<Edit> Edits) {
  if (llvm::any_of(
          Edits, [&](const Edit &Change) { return Change.File != Span.File; }))
    return std::nullopt;
  return llvm::expectedToOptional(
      applyEdits(Span.FileText, std::move(Edits), Span.Offset, Span.end()));
}

/// In a template, data of an unknown type is taken for float.
bool isFloatData(const Expr &Data) {
  return Data.isTypeDependent() || isFloat(Data.getType());
}

class Narrower {
public:
  Narrower(const Region &TheRegion, const DeviceCode &Code,
           const CodegenMode &Mode)
      : TheRegion(TheRegion), AST(Code.AST), Mode(Mode),
        Type(precisionNameOf(TheRegion, AST.FloatTy, Code)) {}

  std::optional<Fix> run() {
    if (llvm::any_of(TheRegion.Helpers,
                     [](const HelperUse &Use) { return Use.DeclaredDouble; }))
      return std::nullopt;
    Result.markUnsafe(numericHazardOf(TheRegion));
    Result.markUnsafe(Type.Unsafe);
    for (const HelperUse &Use : TheRegion.Helpers)
      Result.markUnsafe(numericHazardOf(*Use.Inside));
    if (TheRegion.flowsTo(SinkKind::Return))
      warn(Hazard::Kind::DeclaredType, "it changes the function's result type");
    for (const Local *Variable : TheRegion.Locals)
      retype(*Variable);
    for (const Sink &End : TheRegion.Sinks) {
      narrow(*End.Of, /*User=*/nullptr);
      if (!Type.IsOnlyName)
        Result.FloatOnly.push_back(
            placeOf(End.Of->Source->getSourceRange(), AST));
    }
    if (Failed || Result.Edits.empty() || !normalizeEdits(Result.Edits))
      return std::nullopt;
    return Result;
  }

private:
  void warn(Hazard::Kind What, const Twine &Message) {
    Result.markUnsafe(Hazard{What, Message.str()});
  }

  std::string typeName() const {
    return Type.Generic.empty() ? "float" : Type.Generic;
  }

  /// The fix fails if there is none, and is unsafe if it lies in a macro.
  std::optional<TextSpan> spanToEdit(SourceRange Tokens) {
    if (std::optional<TextSpan> Span = spanOf(Tokens, AST))
      return Span;
    std::optional<TextSpan> InMacro = spanThroughMacros(Tokens, AST);
    Failed |= !InMacro;
    warn(Hazard::Kind::SharedText, "it edits a macro that other code may use");
    return InMacro;
  }

  /// `User` is the operation that takes `Node`; null at a sink.
  void narrow(const Value &Node, const Value *User) {
    // A chain of assignments gives one value several sinks.
    if (!Done.insert(&Node).second)
      return;
    if (Node.Kind == Op::Widened) {
      // An integer argument would still select the double overload.
      if (User && User->Kind == Op::MathCall && !isFloatData(*Node.Source))
        convert(*Node.Source);
    } else if (Node.IsConstant) {
      convert(*Node.Source);
    } else if (Node.Kind == Op::DoubleData ||
               (Node.Variable && Node.Variable->isParameter())) {
      warn(Hazard::Kind::DeclaredType,
           "it rounds a value that is declared double");
      convert(*Node.Source);
    } else if (Node.Kind == Op::MathCall) {
      narrowCall(Node, User);
    } else if (Node.Kind != Op::Local) {
      for (const Value *Operand : Node.Operands)
        narrow(*Operand, &Node);
    }
  }

  /// Makes one expression a float, by a suffix or else by a cast.
  void convert(const Expr &Node) {
    std::optional<TextSpan> Span = spanToEdit(Node.getSourceRange());
    if (Span && !(Type.Generic.empty() && addSuffix(Node, *Span)))
      llvm::append_range(Result.Edits, castTo(typeName(), *Span));
  }

  /// Returns false unless `Node` is written as a literal, or as a negated one.
  bool addSuffix(const Expr &Node, const TextSpan &Span) {
    const Expr *Negated = negatedOperand(Node);
    const Expr &Literal = Negated ? *Negated->IgnoreParens() : Node;
    if (!isLiteral(Literal))
      return false;
    std::optional<TextSpan> Token =
        Negated ? spanOf(Literal.getSourceRange(), AST) : Span;
    if (!Token)
      return false;
    std::optional<std::string> Suffixed = withFloatSuffix(Token->Text);
    if (Suffixed)
      Result.Edits.push_back(Token->replaceWith(*Suffixed));
    return Suffixed.has_value();
  }

  void narrowCall(const Value &Node, const Value *User) {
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
    if (Math.has(MathFunction::DoubleOnly)) {
      const Expr &Callee =
          *cast<CallExpr>(Node.Source)->getCallee()->IgnoreParenImpCasts();
      if (std::optional<TextSpan> Name = spanToEdit(Callee.getEndLoc()))
        Result.Edits.push_back(Name->replaceWith(Math.FloatName.str()));
      if (Math.has(MathFunction::Impure))
        warn(Hazard::Kind::Behaviour,
             "'" + Math.FloatName + "' draws another sequence of numbers");
      if (!Type.Generic.empty())
        warn(Hazard::Kind::SharedText, "'" + Math.FloatName +
                                           "' is float whatever '" +
                                           Type.Generic + "' is");
    }
    for (const Value *Operand : Node.Operands)
      narrow(*Operand, &Node);
  }

  /// `pow(x, 2)` as `x * x`. Returns false if the call has to stay a call.
  bool writeAsProduct(const Value &Power, const Value *User) {
    const Value &Base = *Power.Operands[0], &Exponent = *Power.Operands[1];
    std::optional<TextSpan> Call = spanOf(Power.Source->getSourceRange(), AST);
    std::optional<TextSpan> Factor = spanOf(Base.Source->getSourceRange(), AST);
    int Degree = smallWholeExponent(Exponent, AST);
    size_t Times = std::abs(Degree);
    if (!Call || !Factor || Times == 0 || !isWithin(*Factor, *Call) ||
        Call->Text.contains('\n') || Call->Text.contains("/*") ||
        Factor->Text.size() * Times > LongestProduct ||
        !canRepeat(*Base.Source))
      return false;

    // The base is copied, so its edits go into the copy and not into the file.
    std::vector<Edit> Outside = std::exchange(Result.Edits, {});
    narrow(Base, &Power);
    std::optional<std::string> Narrowed =
        textAfter(*Factor, std::exchange(Result.Edits, std::move(Outside)));
    if (!Narrowed) {
      Failed = true;
      return true;
    }
    std::string Text = std::move(*Narrowed);
    bool IsCast = Base.Kind == Op::Widened && !isFloatData(*Base.Source);
    if (!IsCast && needsParentheses(*Base.Source))
      Text = "(" + Text + ")";
    std::string Product = llvm::join(std::vector(Times, Text), " * ");
    if (Degree < 0)
      Product = "1 / " + (Times == 1 ? Product : "(" + Product + ")");
    Result.Edits.push_back(Call->replaceWith(
        standsAlone(Power, User, *Call) ? Product : "(" + Product + ")"));
    return true;
  }

  static bool isWithin(const TextSpan &Inner, const TextSpan &Outer) {
    return Inner.File == Outer.File && Inner.Offset > Outer.Offset &&
           Inner.end() < Outer.end();
  }

  static bool needsParentheses(const Expr &Factor) {
    return asBinary(Factor) ||
           isa<AbstractConditionalOperator, UnaryOperator>(Factor);
  }

  /// Whether a product in place of the call needs no parentheses.
  static bool standsAlone(const Value &Call, const Value *User,
                          const TextSpan &Span) {
    if (Call.Source->getBeginLoc().isMacroID())
      return false;
    StringRef Before = Span.before().rtrim(), After = Span.after().ltrim();
    if (User && (User->Kind == Op::Add || User->Kind == Op::Subtract))
      return true;
    return (Before.ends_with("return") || Before.ends_with("=") ||
            Before.ends_with("(") || Before.ends_with(",")) &&
           After.find_first_of(";,)") == 0;
  }

  /// Changes `double t` to `float t`. A parameter is cast at each use instead.
  void retype(const Local &Variable) {
    if (Variable.isParameter()) {
      Failed |= Variable.IsAssigned;
      return;
    }
    if (Variable.isDeduced())
      return;
    // `double a, b;` has one type for both.
    Failed |=
        !llvm::all_of(Variable.Statement->decls(), [&](const Decl *Other) {
          return Other == Variable.Decl ||
                 llvm::any_of(TheRegion.Locals,
                              [&](const Local *L) { return L->Decl == Other; });
        });
    TypeLoc Written = Variable.Decl->getTypeSourceInfo()->getTypeLoc();
    std::optional<TextSpan> Span =
        spanOf(Written.getUnqualifiedLoc().getSourceRange(), AST);
    if (!Span || Span->Text != "double") {
      Failed = true;
      return;
    }
    warn(Hazard::Kind::DeclaredType,
         "it changes the declared type of '" + Variable.Decl->getName() + "'");
    Result.Edits.push_back(Span->replaceWith(typeName()));
  }

  const Region &TheRegion;
  const ASTContext &AST;
  const CodegenMode &Mode;
  const PrecisionName Type;
  Fix Result;
  bool Failed = false;
  llvm::SmallPtrSet<const Value *, 16> Done;
};

} // namespace

std::optional<Fix> narrowToFloat(const Region &TheRegion,
                                 const DeviceCode &Code,
                                 const CodegenMode &Mode) {
  return Narrower(TheRegion, Code, Mode).run();
}

} // namespace floatclean::fp64
