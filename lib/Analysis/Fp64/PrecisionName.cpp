#include "floatclean/Analysis/Fp64/PrecisionName.h"
#include "floatclean/Syntax/Expressions.h"
#include "floatclean/Syntax/FloatTypes.h"
#include "floatclean/Syntax/SourceText.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"
#include "llvm/ADT/SetVector.h"
#include <set>

using namespace clang;

namespace floatclean::fp64 {
namespace {

struct TypeParameter {
  /// How the function's body can name it; empty if it cannot.
  std::string Name;
  QualType Argument;
};

/// An `auto` parameter's type has no name of its own.
std::string nameOfAuto(const NamedDecl &Invented, const FunctionDecl &Written) {
  for (const ParmVarDecl *Parameter : Written.parameters())
    if (const auto *Type = Parameter->getType()->getAs<TemplateTypeParmType>();
        Type && Type->getDecl() == &Invented && Parameter->getIdentifier())
      return ("decltype(" + Parameter->getName() + ")").str();
  return "";
}

/// The type parameters of `Function` and of the templates around it.
std::vector<TypeParameter> typeParametersOf(const FunctionDecl &Function) {
  std::vector<TypeParameter> Found;
  auto Add = [&](const TemplateParameterList &Parameters,
                 const TemplateArgumentList &Arguments,
                 const FunctionDecl *Written) {
    for (auto [Parameter, Argument] :
         llvm::zip(Parameters, Arguments.asArray()))
      if (Argument.getKind() == TemplateArgument::Type)
        Found.push_back({Parameter->isImplicit() && Written
                             ? nameOfAuto(*Parameter, *Written)
                             : Parameter->getNameAsString(),
                         Argument.getAsType()});
  };
  for (const DeclContext *Scope = &Function; Scope;
       Scope = Scope->getParent()) {
    if (const auto *Instance = dyn_cast<FunctionDecl>(Scope)) {
      const FunctionDecl *Written = Instance->getTemplateInstantiationPattern();
      if (Written && Written->getDescribedFunctionTemplate() &&
          Instance->getTemplateSpecializationArgs())
        Add(*Written->getDescribedFunctionTemplate()->getTemplateParameters(),
            *Instance->getTemplateSpecializationArgs(), Written);
    } else if (const auto *Class =
                   dyn_cast<ClassTemplateSpecializationDecl>(Scope)) {
      const CXXRecordDecl *Written = Class->getTemplateInstantiationPattern();
      if (Written && Written->getDescribedTemplateParams())
        Add(*Written->getDescribedTemplateParams(),
            Class->getTemplateInstantiationArgs(), nullptr);
    }
  }
  return Found;
}

/// Collects the names that some code has for the type `Precision`.
class NameFinder {
public:
  NameFinder(const DeviceFunction &Function, QualType Precision,
             const ASTContext &AST)
      : Function(Function), Precision(Precision), AST(AST) {}

  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>>
      Names;
  /// Some type is generic, but has no name that works here.
  bool SawUnnamed = false;
  /// Some type depends on a template that nothing instantiates.
  bool SawDependent = false;

  /// Looks at the operands that decide the type of `Data`.
  void addExpression(const Expr &Data) {
    const Expr &Node = *Data.IgnoreParenImpCasts();
    if (!hasPrecision(Node.getType()))
      return;
    const auto *Call = dyn_cast<CallExpr>(&Node);
    if (std::optional<BinaryParts> Parts = asBinary(Node)) {
      addExpression(*Parts->Left);
      addExpression(*Parts->Right);
    } else if (const Expr *Negated = negatedOperand(Node)) {
      addExpression(*Negated);
    } else if (const auto *Choice = dyn_cast<ConditionalOperator>(&Node)) {
      addExpression(*Choice->getTrueExpr());
      addExpression(*Choice->getFalseExpr());
    } else if (Call && mathFunctionOf(*Call)) {
      for (const Expr *Argument : Call->arguments())
        addExpression(*Argument);
    } else if (!addMacroBehind(Node)) {
      addType(Node.getType());
    }
  }

  /// Peels typedefs off `Type` down to the first that the function can name.
  void addType(QualType Type) {
    if (!hasPrecision(Type))
      return;
    SawDependent |= Type->isDependentType();
    bool Hidden = false;
    for (QualType Last; Type != Last;
         Type = Type.getSingleStepDesugaredType(AST)) {
      Last = Type;
      if (const auto *Alias = dyn_cast<TypedefType>(Type)) {
        if (!namesPrecision(*Alias->getDecl()))
          continue;
        if (std::string Name = visibleName(*Alias->getDecl()); !Name.empty()) {
          Names.insert(Name);
          return;
        }
        Hidden |= !Alias->getDecl()->getDeclContext()->isDependentContext() &&
                  !isa<ClassTemplateSpecializationDecl>(
                      Alias->getDecl()->getDeclContext());
      } else if (const auto *Bound =
                     dyn_cast<SubstTemplateTypeParmType>(Type)) {
        addTypeParameter(Bound->getReplacedParameter()->getName());
        return;
      } else if (const auto *Open = dyn_cast<TemplateTypeParmType>(Type);
                 Open && Open->getIdentifier() &&
                 !Open->getDecl()->isImplicit()) {
        Names.insert(Open->getIdentifier()->getName().str());
        return;
      }
    }
    SawUnnamed |= Hidden;
  }

private:
  bool hasPrecision(QualType Type) const {
    return !Type.isNull() && (Type->isDependentType() ||
                              AST.hasSameUnqualifiedType(Type, Precision));
  }

  /// A name such as `float32_t` promises a width, so it never switches.
  static bool statesWidth(StringRef Name) {
    return Name.contains("32") || Name.contains("64");
  }
  static bool namesPrecision(const TypedefNameDecl &Alias) {
    return !isLibraryCode(Alias) && !statesWidth(Alias.getName());
  }

  std::string visibleName(const TypedefNameDecl &Alias) const {
    const DeclContext *Home = Alias.getDeclContext()->getRedeclContext();
    if (Home->Encloses(Function.Decl))
      return Alias.getNameAsString();
    return Home->isFileContext() ? Alias.getQualifiedNameAsString() : "";
  }

  /// `Replaced` may be a parameter of another template, as for the field of a
  /// `Vec<T>`. The function's own parameter for that type then gives the name.
  void addTypeParameter(StringRef Replaced) {
    std::vector<TypeParameter> Candidates = typeParametersOf(*Function.Decl);
    llvm::erase_if(Candidates, [&](const TypeParameter &Parameter) {
      return !hasPrecision(Parameter.Argument);
    });
    const auto Same = llvm::find_if(
        Candidates, [&](const TypeParameter &P) { return P.Name == Replaced; });
    if (Same != Candidates.end())
      Names.insert(Same->Name);
    else if (Candidates.size() == 1 && !Candidates.front().Name.empty())
      Names.insert(Candidates.front().Name);
    else
      SawUnnamed |= !Candidates.empty();
  }

  /// Finds `REAL` in `REAL *p`, which leaves no trace in the type.
  bool addMacroBehind(const Expr &Data) {
    const auto *Declared =
        dyn_cast_or_null<DeclaratorDecl>(declarationOf(Data));
    const auto *Cast = dyn_cast<ExplicitCastExpr>(&Data);
    const TypeSourceInfo *Written = Cast       ? Cast->getTypeInfoAsWritten()
                                    : Declared ? Declared->getTypeSourceInfo()
                                               : nullptr;
    if (!Written)
      return false;
    TypeLoc Innermost = Written->getTypeLoc();
    while (TypeLoc Next = Innermost.getNextTypeLoc())
      Innermost = Next;
    if (!Innermost.getAs<BuiltinTypeLoc>() ||
        !Innermost.getBeginLoc().isMacroID())
      return false;
    std::optional<TextSpan> Macro = spanOf(Innermost.getSourceRange(), AST);
    if (!Macro || !isValidAsciiIdentifier(Macro->Text) ||
        Macro->Text == Precision.getAsString() || statesWidth(Macro->Text))
      return false;
    Names.insert(Macro->Text.str());
    return true;
  }

  const DeviceFunction &Function;
  QualType Precision;
  const ASTContext &AST;
};

/// A type other than float and double that `Name` stands for somewhere.
QualType otherArgumentOf(StringRef Name, const DeviceFunction &Function,
                         const DeviceCode &Code) {
  for (const DeviceFunction &Sibling : Code.Functions)
    if (Function.Pattern && Sibling.Pattern == Function.Pattern)
      for (const TypeParameter &Parameter : typeParametersOf(*Sibling.Decl))
        if (Parameter.Name == Name && !isDouble(Parameter.Argument) &&
            !isFloat(Parameter.Argument))
          return Parameter.Argument;
  return {};
}

} // namespace

PrecisionName precisionNameOf(const Region &TheRegion, QualType Precision,
                              const DeviceCode &Code) {
  NameFinder Finder(*TheRegion.Function, Precision, Code.AST);
  for (const Value *Node : TheRegion.Values)
    if (Node->Kind == Op::Widened || Node->Kind == Op::DoubleData ||
        Node->Kind == Op::Local)
      Finder.addExpression(*Node->Source);
  for (const Sink &End : TheRegion.Sinks)
    Finder.addType(End.Type);

  PrecisionName Result;
  if (Finder.SawDependent)
    Result.Unsafe = {
        Hazard::Kind::SharedText,
        "nothing instantiates this template here, so its types are "
        "not known"};
  else if (Finder.SawUnnamed && Finder.Names.empty())
    Result.Unsafe = {Hazard::Kind::SharedText,
                     "this code may serve another precision, whose type has no "
                     "name here"};
  if (Finder.Names.empty())
    return Result;
  const std::string &Name = Finder.Names.front();
  if (QualType Other = otherArgumentOf(Name, *TheRegion.Function, Code);
      !Other.isNull()) {
    Result.Unsafe = {Hazard::Kind::SharedText,
                     "'" + Name + "' is also instantiated as '" +
                         Other.getAsString(Code.AST.getPrintingPolicy()) + "'"};
    return Result;
  }
  Result.Generic = Name;
  Result.IsOnlyName = Finder.Names.size() == 1;
  return Result;
}

} // namespace floatclean::fp64
