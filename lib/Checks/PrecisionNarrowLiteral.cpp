#include "floatclean/Analysis/Fp64/Fixes.h"
#include "floatclean/Analysis/Fp64/Regions.h"
#include "floatclean/Checks/Check.h"
#include "floatclean/Syntax/CastText.h"
#include "floatclean/Syntax/Constants.h"
#include "floatclean/Syntax/Expressions.h"
#include "floatclean/Syntax/FloatTypes.h"
#include "floatclean/Syntax/SourceText.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace floatclean {
namespace {

using namespace fp64;

constexpr StringRef Explanation = R"(
A float literal in double arithmetic loses precision. `0.1f` is rounded to about
seven digits before it is converted to double, so the computation pays for FP64
and loses nine of its digits.

    p[i] *= 0.1f;      // double p[]: multiplies by 0.100000001490116
    p[i] *= 0.1;

A literal that float represents exactly, such as `0.5f`, is not reported. Nor is
one that a double is only compared with. The fix removes the `f`. If the data's
type is a template parameter or a typedef, it writes `T(0.1)`.
)";

/// The double that `Literal` would be without its suffix.
std::optional<double> unsuffixedValueOf(const FloatingLiteral &Literal,
                                        const ASTContext &AST) {
  const SourceManager &Sources = AST.getSourceManager();
  SourceLocation Token = Sources.getSpellingLoc(Literal.getLocation());
  // FLT_EPSILON and its kin are floats on purpose.
  if (Sources.isInSystemHeader(Token) || Sources.isWrittenInBuiltinFile(Token))
    return std::nullopt;
  // OpenCL's `-cl-single-precision-constant` rounds it after it is read.
  if (isDouble(Literal.getType()))
    return Literal.getValueAsApproximateDouble();
  SmallString<32> Buffer;
  std::string Text =
      Lexer::getSpelling(Token, Buffer, Sources, AST.getLangOpts()).str();
  llvm::erase(Text, '\'');
  std::optional<StringRef> Digits = withoutFloatSuffix(Text);
  double Number = 0;
  if (!Digits || Digits->getAsDouble(Number))
    return std::nullopt;
  return Number;
}

using Literals = SmallVector<const FloatingLiteral *, 2>;

/// The value that a constant such as `1.0f / 3` would have without its
/// suffixes. Unset unless it is arithmetic on the user's literals, which are
/// added to `Found`.
std::optional<double> evaluateUnsuffixed(const Expr &Constant,
                                         const ASTContext &AST,
                                         Literals &Found) {
  const Expr &Node = *Constant.IgnoreParenImpCasts();
  if (const auto *Literal = dyn_cast<FloatingLiteral>(&Node)) {
    Found.push_back(Literal);
    return unsuffixedValueOf(*Literal, AST);
  }
  if (Node.getType()->isIntegerType())
    return constantOf(Node, AST);
  if (const Expr *Negated = negatedOperand(Node)) {
    std::optional<double> Operand = evaluateUnsuffixed(*Negated, AST, Found);
    return Operand ? std::optional(-*Operand) : std::nullopt;
  }
  std::optional<BinaryParts> Parts = asBinary(Node);
  if (!Parts)
    return std::nullopt;
  std::optional<double> Left = evaluateUnsuffixed(*Parts->Left, AST, Found);
  std::optional<double> Right = evaluateUnsuffixed(*Parts->Right, AST, Found);
  return Left && Right ? foldArithmetic(Parts->Opcode, *Left, *Right)
                       : std::nullopt;
}

/// Unset if a literal stands in a macro, which may serve float code too.
std::optional<Fix> dropSuffixes(const Literals &Suffixed,
                                const Region &TheRegion, Fix TheFix,
                                const ASTContext &AST) {
  if (TheRegion.flowsTo(SinkKind::Integer))
    TheFix.Unsafe = {Hazard::Kind::Discontinuity,
                     "the result becomes an integer, which the new digits can "
                     "change"};
  for (const FloatingLiteral *Literal : Suffixed) {
    std::optional<TextSpan> Span = spanOf(Literal->getSourceRange(), AST);
    std::optional<StringRef> Digits =
        Span ? withoutFloatSuffix(Span->Text) : std::nullopt;

    if (!Span || !Digits)
      return std::nullopt;
    const std::string &Type = TheFix.TypeName;
    bool IsC = AST.getLangOpts().OpenCL;
    TheFix.NeedsCxx &= !IsC;
    TheFix.Edits.push_back(Span->replaceWith(
        Type.empty()
            ? Digits->str()
            : llvm::formatv(IsC ? "({0}){1}" : "{0}({1})", Type, *Digits)
                  .str()));
  }
  return normalizeEdits(TheFix.Edits) ? std::optional(TheFix) : std::nullopt;
}

/// Whether the digits of the region's result are kept.
bool keepsDigits(const Region &TheRegion) {
  return TheRegion.flowsTo(SinkKind::Double) ||
         TheRegion.flowsTo(SinkKind::Return) ||
         (TheRegion.Facts.WantsDouble && TheRegion.flowsTo(SinkKind::Local)) ||
         (TheRegion.Facts.WantsDouble && TheRegion.flowsTo(SinkKind::Helper));
}

void run(CheckContext &Context) {
  const ASTContext &AST = Context.Code.AST;
  for (const Region *TheRegion : Context.get<Regions>().Deliberate) {
    if (!keepsDigits(*TheRegion) || TheRegion->Function->Uninstantiated)
      continue;
    // A limit needs no more digits, and a cast shows that the float is meant.
    llvm::SmallPtrSet<const Value *, 8> Exempt;
    std::optional<Fix> Start;
    for (const Value *Node : TheRegion->Values)
      if (Node->Kind == Op::Order || Node->Kind == Op::Equality ||
          Node->Kind == Op::Cast)
        Exempt.insert_range(Node->Operands);
    for (const Value *Node : TheRegion->Values) {
      if (Node->Kind != Op::Widened || !Node->IsConstant ||
          Exempt.contains(Node) || !isFloat(Node->Source->getType()))
        continue;
      Literals Suffixed;
      std::optional<double> Meant =
          evaluateUnsuffixed(*Node->Source, AST, Suffixed);
      if (!Meant || Meant == Node->Known)
        continue;
      if (!Start)
        Start = Context.get<Fixes>().startWidening(*TheRegion);
      Finding Report;
      Report.Where = placeOf(Node->Source->getSourceRange(), AST);
      Report.Message = llvm::formatv(
          "{0} is a float, so this double expression gets it with only about "
          "seven right digits",
          quote(Node->Source->getSourceRange(), AST));
      Report.SuggestedFix = dropSuffixes(Suffixed, *TheRegion, *Start, AST);
      if (llvm::any_of(Suffixed, [](const FloatingLiteral *Each) {
            return isDouble(Each->getType());
          }))
        Report.withdrawFix("the build makes every literal a float, as "
                           "-cl-single-precision-constant does");
      else if (!Report.SuggestedFix)
        Report.NoFix =
            "the literal stands in a macro, which may serve float code too";
      // A plain double would bring FP64 into the code's other uses.
      if (Start->IsMisfit && Start->Unsafe)
        Report.withdrawFix(Start->Unsafe->Message);
      Context.report(*TheRegion->Function, std::move(Report));
    }
  }
}

} // namespace

const Check PrecisionNarrowLiteral = {
    {"precision-narrow-literal", CheckFamily::Precision, Severity::Warning,
     "An inexact float literal makes double arithmetic lose nine digits",
     Explanation.trim()},
    run};

} // namespace floatclean
