#include "PackText.h"
#include "floatclean/Syntax/DeviceCode.h"
#include "clang/AST/Attr.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace floatclean {
namespace {

const DeclaratorDecl *declarationOfBase(const Expr *Node) {
  Node = Node->IgnoreParenImpCasts();
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Node))
    return declarationOfBase(Subscript->getBase());
  if (const auto *Member = dyn_cast<MemberExpr>(Node))
    return dyn_cast<DeclaratorDecl>(Member->getMemberDecl());
  if (isa<UnaryOperator, BinaryOperator>(Node))
    return declarationOfBase(cast<Expr>(*Node->child_begin()));
  return namedVariable(Node);
}

/// Strips pointers, arrays and qualifiers.
TypeLoc innermostType(TypeLoc Written) {
  while (TypeLoc Inner = Written.getNextTypeLoc())
    Written = Inner;
  return Written;
}

} // namespace

void forEachNode(const Stmt *Root,
                 llvm::function_ref<void(const Stmt *)> Visit) {
  if (!Root)
    return;
  Visit(Root);
  if (const auto *Pseudo = dyn_cast<PseudoObjectExpr>(Root))
    return forEachNode(Pseudo->getSyntacticForm(), Visit);
  for (const Stmt *Child : Root->children())
    forEachNode(Child, Visit);
}

StringRef fileTextOf(const FunctionDecl &Function) {
  const SourceManager &Sources = Function.getASTContext().getSourceManager();
  return Sources.getBufferData(
      Sources.getFileID(Sources.getFileLoc(Function.getBody()->getBeginLoc())));
}

StringRef functionText(const FunctionDecl &Function) {
  const SourceManager &Sources = Function.getASTContext().getSourceManager();
  auto OffsetOf = [&](SourceLocation Where) {
    return Sources.getFileOffset(Sources.getFileLoc(Where));
  };
  return fileTextOf(Function).slice(OffsetOf(Function.getLocation()),
                                    OffsetOf(Function.getBody()->getEndLoc()));
}

bool mayHaveInactiveCode(const FunctionDecl &Function) {
  StringRef Text = functionText(Function);
  return Text.contains("#if") || Text.contains("if constexpr");
}

void addWords(StringRef Text, llvm::StringSet<> &Words) {
  auto IsInWord = [](char Character) {
    return isAsciiIdentifierContinue(Character);
  };
  while (!(Text = Text.drop_until(IsInWord)).empty()) {
    Words.insert(Text.take_while(IsInWord));
    Text = Text.drop_while(IsInWord);
  }
}

std::optional<TextSpan> statementSpan(const Stmt &Statement,
                                      const ASTContext &AST) {
  const SourceManager &Sources = AST.getSourceManager();
  SourceRange Tokens = Statement.getSourceRange();
  const auto *Marked = dyn_cast<AttributedStmt>(&Statement);
  if (Marked)
    Tokens.setBegin(
        Sources.getExpansionLoc(Marked->getAttrs().front()->getLocation()));
  else if (Tokens.getBegin().isMacroID() &&
           Sources.isMacroArgExpansion(Tokens.getBegin()))
    return std::nullopt;
  if (std::optional<Token> Next =
          Lexer::findNextToken(Tokens.getEnd(), Sources, AST.getLangOpts());
      Next && Next->is(tok::semi) && !isa<DeclStmt>(Statement))
    Tokens.setEnd(Next->getLocation());
  std::optional<TextSpan> Span = spanOf(Tokens, AST);
  if (!Span || !(Span->Text.ends_with(";") || Span->Text.ends_with("}")))
    return std::nullopt;
  if (Marked) {
    StringRef Before = Span->before();
    StringRef Line = Before.substr(Before.rfind('\n') + 1).ltrim();
    if (Line.starts_with("#")) {
      Span->Offset -= Line.size();
      Span->Text = StringRef(Line.data(), Line.size() + Span->Text.size());
    } else if (!Line.empty()) {
      return std::nullopt;
    }
  }
  return Span;
}

llvm::Expected<std::string> PointerSpeller::spell(const Expr &Element) {
  std::string Text;
  if (const auto *Dereference = dyn_cast<UnaryOperator>(&Element)) {
    Text = rewrite(Dereference->getSubExpr()->IgnoreParens());
  } else {
    Text = rewrite(&Element);
    Text = StringRef(Text).ends_with("[0]") ? StringRef(Text).drop_back(3).str()
                                            : "&" + Text;
  }
  if (Refusal.empty() && Counter && CounterUses != 1)
    Refusal = "the index is not the loop's counter plus a fixed start";
  if (!Refusal.empty())
    return llvm::createStringError(Refusal);
  return Text;
}

std::string PointerSpeller::rewrite(const Expr *Node) {
  std::optional<TextSpan> Span = spanOf(Node->getSourceRange(), AST);
  std::vector<Edit> Edits;
  collect(Node, false, Edits);
  llvm::sort(Edits);
  std::string Text;
  unsigned Next = Span ? Span->Offset : 0;
  for (const Edit &Change : Edits) {
    // A macro can use its argument twice.
    if (!Span || Change.Offset < Next ||
        Change.Offset + Change.Length > Span->end()) {
      Span.reset();
      break;
    }
    Text += Span->Text.slice(Next - Span->Offset, Change.Offset - Span->Offset);
    Text += Change.Text;
    Next = Change.Offset + Change.Length;
  }
  if (!Span) {
    Refusal = "the address is computed inside a macro";
    return {};
  }
  return Text.append(Span->Text.drop_front(Next - Span->Offset));
}

void PointerSpeller::collect(const Stmt *Node, bool IsWholeIndex,
                             std::vector<Edit> &Edits) {
  if (!Node || isa<PseudoObjectExpr>(Node) || !Refusal.empty())
    return;
  Evaluated.insert(Node);
  if (const auto *Value = dyn_cast<Expr>(Node))
    if (std::optional<std::string> New = replacementFor(Value, IsWholeIndex)) {
      if (std::optional<TextSpan> Span = spanOf(Node->getSourceRange(), AST))
        Edits.push_back(Span->replaceWith(*New));
      else
        Refusal = "the address is computed inside a macro";
      return;
    }
  const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Node);
  for (const Stmt *Child : Node->children())
    collect(Child,
            Subscript ? Child == Subscript->getRHS()
                      : IsWholeIndex && isa<ImplicitCastExpr>(Node),
            Edits);
}

std::optional<std::string> PointerSpeller::replacementFor(const Expr *Node,
                                                          bool IsWholeIndex) {
  if (const auto *Sum = dyn_cast<BinaryOperator>(Node);
      Sum && Counter && Sum->getOpcode() == BO_Add &&
      Sum->getOperatorLoc().isFileID())
    for (auto [Term, Other] : {std::pair(Sum->getRHS(), Sum->getLHS()),
                               std::pair(Sum->getLHS(), Sum->getRHS())})
      if (namedVariable(Term->IgnoreImpCasts()) == Counter) {
        ++CounterUses;
        return rewrite(Other);
      }

  const VarDecl *Variable =
      isa<DeclRefExpr>(Node) ? namedVariable(Node) : nullptr;
  if (!Variable)
    return std::nullopt;
  if (Variable == Counter) {
    ++CounterUses;
    return "0";
  }
  if (Inlined.contains(Variable)) {
    const Expr *Value = Variable->getInit();
    QualType Type = Value->IgnoreImpCasts()->getType();
    // Each is inlined once, so that the text cannot grow exponentially.
    if (!Evaluated.contains(Value) && !isa<InitListExpr>(Value) &&
        (IsWholeIndex ? Type->isIntegerType() &&
                            AST.getTypeSize(Variable->getType()) >= 32
                      : AST.hasSameUnqualifiedType(Type, Variable->getType())))
      return IsWholeIndex ? rewrite(Value) : "(" + rewrite(Value) + ")";
  }
  if (Changing.contains(Variable->getNameAsString()))
    Refusal =
        "'" + Variable->getNameAsString() + "' changes between the accesses";
  return std::nullopt;
}

ElementTypeText spellElementType(const Expr &Element, const ASTContext &AST) {
  const DeclaratorDecl *Base = declarationOfBase(&Element);
  if (!Base || !Base->getTypeSourceInfo())
    return {};
  TypeLoc Written = innermostType(Base->getTypeSourceInfo()->getTypeLoc());
  const Type *Named = Written.getTypePtr();
  std::optional<TextSpan> Span = spanOf(Written.getSourceRange(), AST);
  if (!Span || isa<DeducedType, DecltypeType>(Named) ||
      !AST.hasSameUnqualifiedType(Written.getType(), Element.getType()))
    return {};

  const NamedDecl *Declared = nullptr;
  if (const auto *Typedef = dyn_cast<TypedefType>(Named))
    Declared = Typedef->getDecl();
  else if (const auto *Tag = dyn_cast<TagType>(Named))
    Declared = Tag->getDecl();
  bool IsGlobalName =
      isa<BuiltinType>(Named) ||
      (Declared &&
       Declared->getDeclContext()->getRedeclContext()->isTranslationUnit());
  if (!IsGlobalName && !Base->getDeclContext()->isFunctionOrMethod())
    return {};
  return {Span->Text.str(), IsGlobalName && Written.getBeginLoc().isFileID() &&
                                (!Declared || isLibraryCode(*Declared))};
}

} // namespace floatclean
