// Before:  y = pow(x, 2) * M_PI + sqrt(n) * 0.1;
// After:   y = (x * x) * float(M_PI) + sqrt(float(n)) * 0.1f;

#include "floatclean/Analysis/Fp64/Narrowing.h"
#include "Syntax.h"
#include "floatclean/Analysis/Fp64/FloatSpelling.h"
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

/// `0.1` as `0.1f` and `2` as `2.0f`; empty for any other text.
std::string asFloatLiteral(StringRef Text, const Expr &Literal) {
  if (!isLiteral(Literal) || Text.find_first_of(".0123456789") != 0 ||
      Text.contains('\\'))
    return "";
  if (isa<FloatingLiteral>(Literal))
    return (Text.rtrim("lL") + "f").str();
  bool IsDecimal = llvm::all_of(Text, llvm::isDigit) &&
                   (Text.size() == 1 || Text.front() != '0');
  return IsDecimal ? (Text + ".0f").str() : "";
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

/// `Span`'s text with `Edits`, which all lie within it, applied.
std::string textAfter(const TextSpan &Span, std::vector<Edit> Edits) {
  std::string Text = Span.Text.str();
  llvm::sort(Edits);
  for (const Edit &Change : llvm::reverse(Edits))
    Text.replace(Change.Offset - Span.Offset, Change.Length, Change.Text);
  return Text;
}

class Narrower {
public:
  Narrower(const Region &Piece, const DeviceCode &Code, const CodegenMode &Mode)
      : Piece(Piece), AST(Code.AST), Mode(Mode),
        Type(spellingOf(Piece, AST.FloatTy, Code)) {}

  std::optional<Fix> run() {
    if (llvm::any_of(Piece.Helpers,
                     [](const HelperUse &Use) { return Use.DeclaredDouble; }))
      return std::nullopt;
    Result.markUnsafe(numericHazardOf(Piece));
    Result.markUnsafe(Type.Unsafe);
    for (const HelperUse &Use : Piece.Helpers)
      Result.markUnsafe(numericHazardOf(*Use.Inside));
    if (Piece.flowsTo(Destination::Return))
      warn(Hazard::Kind::DeclaredType, "it changes the function's result type");
    for (const Local *Variable : Piece.Locals)
      retype(*Variable);
    for (const Sink &End : Piece.Sinks) {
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

  std::optional<TextSpan> editable(SourceRange Tokens) {
    if (std::optional<TextSpan> Span = spanOf(Tokens, AST))
      return Span;
    std::optional<TextSpan> InMacro = spanInMacroBody(Tokens, AST);
    Failed |= !InMacro;
    warn(Hazard::Kind::SharedText, "it edits a macro that other code may use");
    return InMacro;
  }

  void narrow(const Value &Node, const Value *User) {
    // A chain of assignments gives one value several sinks.
    if (!Done.insert(&Node).second)
      return;
    if (Node.Kind == Op::Widened) {
      // An integer argument would still select the double overload.
      if (User && User->Kind == Op::MathCall && !isFloat(*Node.Source))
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

  static bool isFloat(const Expr &Data) {
    return Data.isTypeDependent() ||
           Data.getType()->isSpecificBuiltinType(BuiltinType::Float);
  }

  /// Makes one expression a float, by a suffix or else by a cast.
  void convert(const Expr &Whole) {
    const Expr *Negated = negatedOperand(Whole);
    const Expr &Bare = Negated ? *Negated->IgnoreParens() : Whole;
    std::optional<TextSpan> Span = editable(Whole.getSourceRange());
    if (!Span)
      return;
    if (Type.Generic.empty() && isLiteral(Bare))
      if (std::optional<TextSpan> Token =
              &Bare == &Whole ? Span : spanOf(Bare.getSourceRange(), AST))
        if (std::string Suffixed = asFloatLiteral(Token->Text, Bare);
            !Suffixed.empty()) {
          Result.Edits.push_back(Token->replaceWith(Suffixed));
          return;
        }
    llvm::append_range(Result.Edits, castTo(typeName(), *Span));
  }

  void narrowCall(const Value &Node, const Value *User) {
    const MathFunction &Math = *Node.Math;
    if (Math.Name == "pow") {
      if (writeAsProduct(Node, User))
        return;
      if (Mode.FastMath && !(Node.Operands.front()->Known > 0.0))
        warn(Hazard::Kind::Range,
             "under fast math 'powf' gives NaN for a negative base");
    }
    if (Math.has(MathFunction::DoubleOnly)) {
      const Expr &Callee =
          *cast<CallExpr>(Node.Source)->getCallee()->IgnoreParenImpCasts();
      if (std::optional<TextSpan> Name = editable(Callee.getEndLoc()))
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

  bool writeAsProduct(const Value &Power, const Value *User) {
    const Value &Base = *Power.Operands[0], &Exponent = *Power.Operands[1];
    std::optional<TextSpan> Call = spanOf(Power.Source->getSourceRange(), AST);
    std::optional<TextSpan> Factor = spanOf(Base.Source->getSourceRange(), AST);
    int Whole = smallWholeExponent(Exponent, AST);
    size_t Times = std::abs(Whole);
    if (!Call || !Factor || Times == 0 || !isWithin(*Factor, *Call) ||
        Call->Text.contains('\n') || Call->Text.contains("/*") ||
        Factor->Text.size() * Times > LongestProduct ||
        !canRepeat(*Base.Source))
      return false;

    std::vector<Edit> Outside = std::exchange(Result.Edits, {});
    narrow(Base, &Power);
    std::vector<Edit> Inside = std::exchange(Result.Edits, std::move(Outside));
    if (!llvm::all_of(Inside, [&](const Edit &Change) {
          return Change.File == Factor->File &&
                 Change.Offset >= Factor->Offset &&
                 Change.Offset + Change.Length <= Factor->end();
        })) {
      Failed = true;
      return true;
    }
    std::string Text = textAfter(*Factor, std::move(Inside));
    bool IsCast = Base.Kind == Op::Widened && !isFloat(*Base.Source);
    if (!IsCast && needsParentheses(*Base.Source))
      Text = "(" + Text + ")";
    std::string Product = llvm::join(std::vector(Times, Text), " * ");
    if (Whole < 0)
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
                 llvm::any_of(Piece.Locals,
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

  const Region &Piece;
  const ASTContext &AST;
  const CodegenMode &Mode;
  const Spelling Type;
  Fix Result;
  bool Failed = false;
  llvm::SmallPtrSet<const Value *, 16> Done;
};

} // namespace

std::optional<Fix> narrowToFloat(const Region &Piece, const DeviceCode &Code,
                                 const CodegenMode &Mode) {
  return Narrower(Piece, Code, Mode).run();
}

} // namespace floatclean::fp64
