#include "FloatConstants.h"
#include "floatclean/Syntax/Constants.h"
#include "floatclean/Syntax/Expressions.h"
#include "floatclean/Syntax/FloatTypes.h"
#include "floatclean/Syntax/Macros.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace floatclean::fp64 {
namespace {

/// A constant that names another twice can double the work at each step.
constexpr unsigned MostParts = 200;

using NameUses = std::vector<NameUse>;

/// The token that is spelt at `Spelled`, if that is in the user's file.
std::optional<NameUse> nameAt(SourceLocation Spelled, const ASTContext &AST) {
  std::optional<TextSpan> Token = spanOf(Spelled, AST);
  if (!Token)
    return std::nullopt;
  return NameUse{Token->Text.str(), Token->File, Token->Offset};
}

/// `Outer`, and the uses of the macros whose bodies yield `Token`.
std::optional<NameUses> withMacrosAround(SourceLocation Token, NameUses Outer,
                                         const ASTContext &AST) {
  for (const MacroUse &Macro : macrosAround(Token, AST)) {
    std::optional<NameUse> Use = nameAt(Macro.NameToken, AST);
    if (!Use)
      return std::nullopt;
    Outer.push_back(std::move(*Use));
  }
  return Outer;
}

class ConstantSpeller {
public:
  explicit ConstantSpeller(const ASTContext &AST)
      : AST(AST), Sources(AST.getSourceManager()) {}

  std::vector<DefinitionEdit> Edits;

  /// `Via` leads to the text that holds `Written`.
  std::optional<double> spell(const Expr &Written, const NameUses &Via) {
    const Expr &Part = *Written.IgnoreParenImpCasts();
    std::optional<double> Number;
    if (++Parts > MostParts)
      return std::nullopt;
    if (!isDouble(Part.getType())) {
      Number = constantOf(Part, AST);
    } else if (const auto *Literal = dyn_cast<FloatingLiteral>(&Part)) {
      Number = spellLiteral(*Literal, Via);
    } else if (const auto *Name = dyn_cast<DeclRefExpr>(&Part)) {
      Number = spellVariable(*Name, Via);
    } else if (const Expr *Negated = negatedOperand(Part)) {
      if (std::optional<double> Operand = spell(*Negated, Via))
        Number = -*Operand;
    } else if (std::optional<BinaryParts> Binary = asBinary(Part)) {
      std::optional<double> Left = spell(*Binary->Left, Via);
      std::optional<double> Right = spell(*Binary->Right, Via);
      if (Left && Right)
        Number = foldArithmetic(Binary->Opcode, *Left, *Right);
    }
    if (!Number || isOutsideFloatRange(*Number))
      return std::nullopt;
    return static_cast<float>(*Number);
  }

private:
  std::optional<double> spellLiteral(const FloatingLiteral &Literal,
                                     const NameUses &Outer) {
    SourceLocation Token = Literal.getLocation();
    // OpenCL has `M_PI_F` beside `M_PI`, and so for each of its constants.
    bool IsOpenClConstant =
        AST.getLangOpts().OpenCL && Token.isMacroID() &&
        Sources.isInSystemHeader(Sources.getSpellingLoc(Token));
    while (IsOpenClConstant && Sources.isMacroArgExpansion(Token))
      Token = Sources.getImmediateSpellingLoc(Token);
    if (IsOpenClConstant)
      Token = Sources.getImmediateExpansionRange(Token).getBegin();
    std::optional<TextSpan> Span = spanOf(Sources.getSpellingLoc(Token), AST);
    std::optional<std::string> Suffixed =
        Span ? withFloatSuffix(Span->Text) : std::nullopt;
    if (IsOpenClConstant && Span && Span->Text.starts_with("M_"))
      Suffixed = (Span->Text + "_F").str();
    std::optional<NameUses> Via = withMacrosAround(Token, Outer, AST);
    if (!Span || !Suffixed || !Via)
      return std::nullopt;
    Edits.push_back({Span->replaceWith(*Suffixed), *Via});
    return constantOf(Literal, AST);
  }

  std::optional<double> spellVariable(const DeclRefExpr &Name,
                                      const NameUses &Outer) {
    const auto *Variable = dyn_cast<VarDecl>(Name.getDecl());
    if (!Variable || !Variable->getInit() || isa<ParmVarDecl>(Variable) ||
        !Variable->getType().isConstQualified() ||
        Variable->hasExternalStorage() || Variable->getPreviousDecl() ||
        Variable->getLocation().isMacroID())
      return std::nullopt;
    std::optional<NameUses> Via =
        withMacrosAround(Name.getLocation(), Outer, AST);
    if (!Via)
      return std::nullopt;
    // The declaration's own name counts as a use that agrees.
    for (SourceLocation Token : {Name.getLocation(), Variable->getLocation()}) {
      std::optional<NameUse> Use = nameAt(Sources.getSpellingLoc(Token), AST);
      if (!Use)
        return std::nullopt;
      Use->Scope = scopeOf(*Variable);
      Via->push_back(std::move(*Use));
    }
    if (!Variable->getType()->getContainedAutoType() &&
        !retype(*Variable, *Via))
      return std::nullopt;
    return spell(*Variable->getInit(), *Via);
  }

  std::optional<std::pair<unsigned, unsigned>>
  scopeOf(const VarDecl &Variable) const {
    const auto *Function = dyn_cast<FunctionDecl>(Variable.getDeclContext());
    std::optional<TextSpan> Body =
        Function && Function->getBody()
            ? spanOf(Function->getBody()->getSourceRange(), AST)
            : std::nullopt;
    if (!Body)
      return std::nullopt;
    return std::pair(Body->Offset, Body->end());
  }

  /// Fails unless it is written `double` and is alone in its declaration.
  bool retype(const VarDecl &Variable, const NameUses &Via) {
    TypeLoc Written = Variable.getTypeSourceInfo()->getTypeLoc();
    std::optional<TextSpan> Type =
        spanOf(Written.getUnqualifiedLoc().getSourceRange(), AST);
    std::optional<TextSpan> Name = spanOf(Variable.getLocation(), AST);
    std::optional<TextSpan> Whole = spanOf(Variable.getSourceRange(), AST);
    if (!Type || !Name || !Whole || Type->Text != "double" ||
        Type->FileText.slice(Type->end(), Name->Offset).contains(',') ||
        !Whole->after().ltrim().starts_with(";"))
      return false;
    Edits.push_back({Type->replaceWith("float"), Via});
    return true;
  }

  const ASTContext &AST;
  const SourceManager &Sources;
  unsigned Parts = 0;
};

/// It leaves out instantiations, so each conversion that it meets happens for
/// all types.
class ConversionFinder : public DynamicRecursiveASTVisitor {
public:
  explicit ConversionFinder(const ASTContext &AST) : AST(AST) {}

  std::vector<DefinitionEdit> Edits;

  bool VisitCastExpr(CastExpr *Cast) override {
    const SourceManager &Sources = AST.getSourceManager();
    SourceLocation Token = Cast->getSubExpr()->getExprLoc();
    // A macro may put its argument to other uses too.
    if (Cast->getCastKind() != CK_FloatingCast ||
        Cast->getType().getUnqualifiedType() != AST.FloatTy ||
        Sources.getFileLoc(Token) != Sources.getExpansionLoc(Token))
      return true;
    std::optional<FloatConstant> New = spellAsFloat(*Cast->getSubExpr(), AST);
    if (New && New->Value == constantOf(*Cast, AST) &&
        llvm::none_of(New->Edits, [](const DefinitionEdit &Each) {
          return Each.Via.empty();
        }))
      llvm::append_range(Edits, New->Edits);
    return true;
  }

private:
  const ASTContext &AST;
};

} // namespace

std::optional<FloatConstant> spellAsFloat(const Expr &Constant,
                                          const ASTContext &AST) {
  ConstantSpeller Speller(AST);
  std::optional<double> Number = Speller.spell(Constant, {});
  if (!Number || Speller.Edits.empty())
    return std::nullopt;
  return FloatConstant{*Number, std::move(Speller.Edits)};
}

std::optional<NameUses> macroUsesTo(const TextSpan &Span, SourceLocation Token,
                                    const ASTContext &AST) {
  const SourceManager &Sources = AST.getSourceManager();
  if (!Token.isMacroID())
    return std::nullopt;
  // The text may be a parameter's name, or that of another macro.
  if (auto Outer = macroUsesTo(
          Span, Sources.getImmediateExpansionRange(Token).getBegin(), AST))
    return Outer;
  if (Sources.isMacroArgExpansion(Token))
    return macroUsesTo(Span, Sources.getImmediateSpellingLoc(Token), AST);
  auto [File, Offset] = Sources.getDecomposedSpellingLoc(Token);
  if (Offset != Span.Offset || pathOf(File, Sources) != Span.File)
    return std::nullopt;
  return withMacrosAround(Token, {}, AST);
}

std::vector<DefinitionEdit> findHarmlessEdits(ASTContext &AST) {
  ConversionFinder Finder(AST);
  Finder.TraverseAST(AST);
  return std::move(Finder.Edits);
}

} // namespace floatclean::fp64
