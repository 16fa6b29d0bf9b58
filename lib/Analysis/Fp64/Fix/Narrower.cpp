#include "Narrower.h"
#include "FloatConstants.h"
#include "floatclean/Syntax/Expressions.h"
#include "floatclean/Syntax/FloatTypes.h"
#include "clang/AST/TypeLoc.h"
#include <cmath>

using namespace clang;

namespace floatclean::fp64 {

/// In a template, data of an unknown type is taken for float.
static bool isFloatData(const Expr &Data) {
  return Data.isTypeDependent() || isFloat(Data.getType());
}

Expected<Narrowed> Narrower::run() {
  if (TheRegion.flowsTo(SinkKind::Return))
    warn(Hazard::Kind::DeclaredType, "it changes the function's result type");
  for (const Local *Variable : TheRegion.Locals)
    retype(*Variable);
  for (const Sink &End : TheRegion.Sinks)
    narrow(*End.Of, /*User=*/nullptr);
  if (Result.Edits.size() == Type.Start.Edits.size())
    fail("no cast or suffix makes this a float");
  if (!normalizeEdits(Result.Edits))
    fail("its parts share text, as through a macro, and need different edits");
  if (!Failure.empty())
    return llvm::createStringError(Failure);
  return std::move(Out);
}

void Narrower::warn(Hazard::Kind What, const Twine &Message) {
  Result.markUnsafe(Hazard{What, Message.str()});
}

void Narrower::fail(const Twine &Reason) {
  if (Failure.empty())
    Failure = Reason.str();
}

std::string Narrower::typeName() const {
  return Type.Type.empty() ? "float" : Type.Type;
}

void Narrower::edit(
    SourceRange Tokens,
    llvm::function_ref<SmallVector<Edit, 2>(const TextSpan &)> Write) {
  if (std::optional<TextSpan> Span = spanOf(Tokens, AST))
    return llvm::append_range(Result.Edits, Write(*Span));
  std::optional<TextSpan> InMacro = spanThroughMacros(Tokens, AST);
  if (!InMacro)
    return fail("the double is a part of " + quote(Tokens, AST) +
                ", a macro whose text cannot take the edit");
  auto Via = macroUsesTo(*InMacro, Tokens.getBegin(), AST);
  warn(Via ? Hazard::Kind::SharedMacro : Hazard::Kind::SharedText,
       "it edits a macro that other code may use");
  for (const Edit &Change : Write(*InMacro)) {
    Result.Edits.push_back(Change);
    if (Via)
      Result.InMacros.push_back({Change, *Via});
  }
}

bool Narrower::needsCast(const Expr &Data, bool IsRepeated) const {
  if (!isFloatData(Data))
    return true;
  if (Scope.Function.Uninstantiated)
    return false;
  std::vector<TypeName> Names = Scope.namesIn(Data, isFloatOrHalf).Names;
  if (Names.size() == 1 && Names.front().Text == Type.Type)
    return false;
  // A product of floats would lose digits that a double build has today.
  return Scope.isDependent(Data) || (IsRepeated && !Type.Type.empty()) ||
         llvm::any_of(Names, std::mem_fn(&TypeName::IsParameter));
}

void Narrower::narrow(const Value &Node, const Value *User) {
  // A chain of assignments gives one value several sinks.
  if (!Done.insert(&Node).second)
    return;
  if (Node.Kind == Op::Widened) {
    if (User && User->Kind == Op::MathCall && needsCast(*Node.Source))
      convert(*Node.Source);
  } else if (Node.IsConstant) {
    narrowConstant(Node);
  } else if (Node.Kind == Op::DoubleData ||
             (Node.Variable && Node.Variable->isParameter())) {
    warn(Hazard::Kind::DeclaredType,
         "it rounds a value that is declared double");
    convert(*Node.Source);
  } else if (writeStableForm(Node)) {
    return;
  } else if (Node.Kind == Op::MathCall) {
    narrowCall(Node, User);
  } else if (Node.Kind != Op::Local) {
    for (const Value *Operand : Node.Operands)
      narrow(*Operand, &Node);
  }
}

SmallVector<Edit, 2> Narrower::castOf(const Expr &Node, const TextSpan &Span) {
  Result.NeedsCxx |= !Type.UsesCCasts;
  if (!Type.UsesCCasts)
    return castTo(typeName(), Span);
  // Parentheses that group the operand already serve a C cast too.
  if (CastText Group = spellCast("", Span.FileText, Span.Offset,
                                 Span.Text.size(), CastStyle::Functional);
      Group.After.empty())
    return {{Span.File, Group.Offset, 0, "(" + typeName() + ")"}};
  return castTo(typeName(), Span,
                needsParentheses(Node) ? CastStyle::C
                                       : CastStyle::CWithoutParentheses);
}

void Narrower::convert(const Expr &Node) {
  edit(Node.getSourceRange(), [&](const TextSpan &Span) {
    std::optional<Edit> Suffix =
        Type.Type.empty() ? suffixOf(Node, Span) : std::nullopt;
    return Suffix ? SmallVector<Edit, 2>{*Suffix} : castOf(Node, Span);
  });
}

void Narrower::narrowConstant(const Value &Constant) {
  const Expr &Node = *Constant.Source;
  std::optional<FloatConstant> Suffixed =
      Type.Type.empty() ? spellAsFloat(Node, AST) : std::nullopt;
  if (!Suffixed)
    return convert(Node);
  auto Rounded = static_cast<float>(*Constant.Known);
  auto Computed = static_cast<float>(Suffixed->Value);
  edit(Node.getSourceRange(), [&](const TextSpan &Span) {
    CastRemoval Removal;
    for (DefinitionEdit &Each : Suffixed->Edits)
      if (Span.contains(Each.Change))
        Removal.AtUse.push_back(Each.Change);
      else
        Removal.AtDefinitions.push_back(std::move(Each));
    if (Removal.AtDefinitions.empty() && Computed == Rounded)
      return SmallVector<Edit, 2>(ArrayRef(Removal.AtUse));
    SmallVector<Edit, 2> Cast = castOf(Node, Span);
    if (!Removal.AtDefinitions.empty() &&
        std::nextafter(Rounded, Computed) == Computed &&
        spanOf(Node.getSourceRange(), AST)) {
      Removal.Cast.assign(Cast.begin(), Cast.end());
      Result.CastRemovals.push_back(std::move(Removal));
      if (Computed != Rounded)
        Out.WithoutCasts[&Constant] = Computed;
    }
    return Cast;
  });
}

std::optional<Edit> Narrower::suffixOf(const Expr &Node,
                                       const TextSpan &Span) const {
  const Expr *Negated = negatedOperand(Node);
  const Expr &Literal = Negated ? *Negated->IgnoreParens() : Node;
  std::optional<TextSpan> Token =
      Negated ? spanOf(Literal.getSourceRange(), AST) : Span;
  std::optional<std::string> Suffixed = Token && isNumberLiteral(Literal)
                                            ? withFloatSuffix(Token->Text)
                                            : std::nullopt;
  if (!Token || !Suffixed)
    return std::nullopt;
  return Token->replaceWith(*Suffixed);
}

void Narrower::retype(const Local &Variable) {
  StringRef Name = Variable.Decl->getName();
  if (Variable.isParameter()) {
    if (Variable.IsAssigned)
      fail("parameter '" + Name +
           "' is assigned, so its type must change, and with it the "
           "function's signature");
    return;
  }
  if (Variable.isDeduced()) {
    if (Scope.asksTypeOf(*Variable.Decl))
      warn(Hazard::Kind::Behaviour,
           "it changes the type of '" + Name + "', which other code asks for");
    return;
  }
  // `double a, b;` has one type for both.
  if (!llvm::all_of(Variable.Statement->decls(), [&](const Decl *Other) {
        return Other == Variable.Decl ||
               llvm::any_of(TheRegion.Locals,
                            [&](const Local *L) { return L->Decl == Other; });
      }))
    fail("'" + Name +
         "' shares its declaration with a double that is used apart from it");
  TypeLoc Written = Variable.Decl->getTypeSourceInfo()->getTypeLoc();
  while (auto Array = Written.getUnqualifiedLoc().getAs<ArrayTypeLoc>())
    Written = Array.getElementLoc();
  if (auto Class =
          Written.getUnqualifiedLoc().getAs<TemplateSpecializationTypeLoc>();
      Class && Class.getNumArgs() > 0 &&
      Class.getArgLoc(0).getArgument().getKind() == TemplateArgument::Type)
    Written = Class.getArgLoc(0).getTypeSourceInfo()->getTypeLoc();
  std::optional<TextSpan> Span =
      spanOf(Written.getUnqualifiedLoc().getSourceRange(), AST);
  if (!Span || Span->Text != "double")
    return fail("the type of '" + Name + "' is not written as 'double'");
  warn(Hazard::Kind::DeclaredType,
       "it changes the declared type of '" + Name + "'");
  Result.Edits.push_back(Span->replaceWith(typeName()));
}

} // namespace floatclean::fp64
