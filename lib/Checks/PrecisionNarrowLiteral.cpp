#include "floatclean/Analysis/Fp64/FloatSpelling.h"
#include "floatclean/Analysis/Fp64/Regions.h"
#include "floatclean/Checks/Check.h"
#include "floatclean/Syntax/SourceText.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace floatclean {
namespace {

using namespace fp64;

constexpr StringRef Explanation = R"(
The reverse slip. `0.1f` is rounded to about seven digits before it is converted
to double, so the computation pays for FP64 and loses nine of its digits.

    p[i] *= 0.1f;      // double p[]: multiplies by 0.100000001490116
    p[i] *= 0.1;

A literal that float holds exactly, such as `0.5f`, is fine, and so is a limit
that a double is only compared with. The fix drops the suffix; in a template, or
beside a precision typedef, it writes `T(0.1)`.
)";

/// A float constant made of the user's literals, as it would be without their
/// suffixes.
class Unsuffixed {
public:
  Unsuffixed(const Expr &Constant, const ASTContext &AST)
      : AST(AST), Number(evaluate(Constant)) {}

  const ASTContext &AST;
  SmallVector<const FloatingLiteral *, 2> Literals;
  const std::optional<double> Number;

private:
  std::optional<double> evaluate(const Expr &Written) {
    const Expr &Node = *Written.IgnoreParenImpCasts();
    if (const auto *Literal = dyn_cast<FloatingLiteral>(&Node))
      return read(*Literal);
    if (Node.getType()->isIntegerType())
      if (std::optional<llvm::APSInt> Whole = Node.getIntegerConstantExpr(AST))
        return Whole->roundToDouble(Whole->isSigned());
    if (const auto *Unary = dyn_cast<UnaryOperator>(&Node);
        Unary && Unary->getOpcode() == UO_Minus)
      if (std::optional<double> Operand = evaluate(*Unary->getSubExpr()))
        return -*Operand;
    const auto *Binary = dyn_cast<BinaryOperator>(&Node);
    std::optional<Op> Kind =
        Binary ? operationOf(Binary->getOpcode()) : std::nullopt;
    if (!Kind)
      return std::nullopt;
    std::optional<double> Left = evaluate(*Binary->getLHS());
    std::optional<double> Right = evaluate(*Binary->getRHS());
    return Left && Right ? Value{*Kind, Binary}.evaluate({*Left, *Right})
                         : std::nullopt;
  }

  std::optional<double> read(const FloatingLiteral &Literal) {
    const SourceManager &Sources = AST.getSourceManager();
    SourceLocation Token = Sources.getSpellingLoc(Literal.getLocation());
    // FLT_EPSILON and its kin are floats on purpose.
    if (Sources.isInSystemHeader(Token) ||
        Sources.isWrittenInBuiltinFile(Token))
      return std::nullopt;
    SmallString<32> Buffer;
    std::string Digits =
        Lexer::getSpelling(Token, Buffer, Sources, AST.getLangOpts()).str();
    llvm::erase(Digits, '\'');
    double Wide = 0;
    if (StringRef(Digits).drop_back().getAsDouble(Wide))
      return std::nullopt;
    Literals.push_back(&Literal);
    return Wide;
  }
};

std::optional<Fix> dropSuffixes(const Unsuffixed &Constant, const Region &Piece,
                                const DeviceCode &Code) {
  Spelling Type = spellingOf(Piece, Code.AST.DoubleTy, Code);
  Fix TheFix;
  TheFix.Unsafe = Type.Unsafe;
  if (Piece.flowsTo(Destination::Integer))
    TheFix.Unsafe = {Hazard::Kind::Discontinuity,
                     "the result becomes an integer, which the new digits can "
                     "change"};
  for (const FloatingLiteral *Literal : Constant.Literals) {
    std::optional<TextSpan> Span = spanOf(Literal->getSourceRange(), Code.AST);
    // A macro may serve float code too.
    if (!Span || Span->Text.find_first_of(".0123456789") != 0)
      return std::nullopt;
    std::string Bare = Span->Text.drop_back().str();
    TheFix.Edits.push_back(Span->replaceWith(
        Type.Generic.empty() ? Bare : Type.Generic + "(" + Bare + ")"));
  }
  return normalizeEdits(TheFix.Edits) ? std::optional(TheFix) : std::nullopt;
}

/// Whether the digits of the region's result are kept.
bool keepsDigits(const Region &Piece) {
  return Piece.flowsTo(Destination::Double) ||
         Piece.flowsTo(Destination::Return) ||
         (Piece.Facts.WantsDouble && Piece.flowsTo(Destination::Local)) ||
         (Piece.Facts.WantsDouble && Piece.flowsTo(Destination::Helper));
}

void run(CheckContext &Context) {
  const ASTContext &AST = Context.Code.AST;
  for (const Region *Piece : Context.get<Regions>().Deliberate) {
    if (!keepsDigits(*Piece) || Piece->Function->Uninstantiated)
      continue;
    llvm::SmallPtrSet<const Value *, 8> Exempt;
    for (const Value *Node : Piece->Values)
      if (Node->Kind == Op::Order || Node->Kind == Op::Equality ||
          Node->Kind == Op::Cast)
        Exempt.insert_range(Node->Operands);
    for (const Value *Node : Piece->Values) {
      if (Node->Kind != Op::Widened || !Node->IsConstant ||
          Exempt.contains(Node) ||
          !Node->Source->getType()->isSpecificBuiltinType(BuiltinType::Float))
        continue;
      Unsuffixed Constant(*Node->Source, AST);
      if (!Constant.Number || Constant.Number == Node->Known)
        continue;
      Finding Report;
      Report.Where = placeOf(Node->Source->getSourceRange(), AST);
      Report.Message = llvm::formatv(
          "{0} is a float, so this double expression gets it with only about "
          "seven right digits",
          quote(Node->Source->getSourceRange(), AST));
      Report.SuggestedFix = dropSuffixes(Constant, *Piece, Context.Code);
      Context.report(*Piece->Function, std::move(Report));
    }
  }
}

} // namespace

const Check PrecisionNarrowLiteral = {
    {"precision-narrow-literal", CheckFamily::Precision, Severity::Warning,
     "An inexact float literal costs double arithmetic nine digits",
     Explanation.trim()},
    run};

} // namespace floatclean
