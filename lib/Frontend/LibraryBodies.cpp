#include "LibraryBodies.h"
#include "floatclean/Syntax/DeviceCode.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace floatclean {
namespace {

/// Its functions return false as soon as they meet the user's code.
class LibraryOnly : public DynamicRecursiveASTVisitor {
public:
  bool holdsFor(const Decl *Entity) {
    if (!Seen.insert(Entity).second || isa<TranslationUnitDecl>(Entity))
      return true;
    // Argument-dependent lookup finds what the user adds to a namespace.
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Entity))
      return isLibraryCode(*Namespace->getMostRecentDecl());
    if (!isLibraryCode(*Entity))
      return false;
    ArrayRef<TemplateArgument> Arguments;
    if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Entity))
      Arguments = Class->getTemplateArgs().asArray();
    else if (const auto *Function = dyn_cast<FunctionDecl>(Entity))
      if (const auto *List = Function->getTemplateSpecializationArgs())
        Arguments = List->asArray();
    return TraverseTemplateArguments(Arguments) &&
           holdsFor(cast<Decl>(Entity->getDeclContext()));
  }

  bool TraverseTemplateArgument(const TemplateArgument &Argument) override {
    switch (Argument.getKind()) {
    case TemplateArgument::Declaration:
      return holdsFor(Argument.getAsDecl());
    case TemplateArgument::Integral:
      return TraverseType(Argument.getIntegralType());
    case TemplateArgument::Template:
      return holdsFor(Argument.getAsTemplate().getAsTemplateDecl());
    case TemplateArgument::StructuralValue:
      return false;
    default:
      return DynamicRecursiveASTVisitor::TraverseTemplateArgument(Argument);
    }
  }

  bool VisitTagType(TagType *Type) override {
    // Users write operators for `float2` and its like in the global namespace.
    const TagDecl *Tag = Type->getDecl();
    bool IsGlobal =
        Tag->getDeclContext()->getRedeclContext()->isTranslationUnit();
    return !(IsGlobal && Tag->getDefinition()) && holdsFor(Tag);
  }

private:
  llvm::DenseSet<const Decl *> Seen;
};

/// Stops at the first template.
class TemplateFinder : public DynamicRecursiveASTVisitor {
public:
  bool VisitFunctionDecl(FunctionDecl *Function) override {
    return !Function->isTemplated() || Function->hasAttr<CUDAGlobalAttr>();
  }
  bool VisitLambdaExpr(LambdaExpr *Lambda) override {
    return !Lambda->isGenericLambda();
  }
};

} // namespace

bool isPlainLibraryFunction(const Decl &Function) {
  return !Function.isTemplated() &&
         !Function.getAsFunction()->isTemplateInstantiation() &&
         isLibraryCode(Function);
}

bool canReachUserCode(const FunctionDecl &Instance) {
  return !LibraryOnly().holdsFor(&Instance);
}

bool offersTemplates(ArrayRef<Decl *> Scope) {
  TemplateFinder Finder;
  return !all_of(Scope, [&](Decl *Each) { return Finder.TraverseDecl(Each); });
}

} // namespace floatclean
