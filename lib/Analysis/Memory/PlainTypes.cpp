#include "floatclean/Analysis/Memory/PlainTypes.h"
#include "floatclean/Syntax/DeviceCode.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace floatclean {
namespace {

constexpr llvm::StringRef Containers[] = {"array", "complex", "pair", "tuple"};

using Arguments = llvm::ArrayRef<TemplateArgument>;

Arguments argumentsOf(const RecordDecl &Record) {
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Record);
  return Instance ? Instance->getTemplateArgs().asArray() : Arguments();
}

/// Whether each argument is a number, or a type that passes `Test`.
bool allTypes(Arguments List, bool (*Test)(QualType)) {
  return llvm::all_of(List, [&](const TemplateArgument &Argument) {
    if (Argument.getKind() == TemplateArgument::Pack)
      return allTypes(Argument.pack_elements(), Test);
    return Argument.getKind() == TemplateArgument::Integral ||
           (Argument.getKind() == TemplateArgument::Type &&
            Test(Argument.getAsType()));
  });
}

bool isNumberOrVector(const clang::Type &Type) {
  return Type.isArithmeticType() || Type.isEnumeralType() ||
         Type.isVectorType();
}

bool isLibraryType(QualType Type) {
  const RecordDecl *Record =
      Type.getNonReferenceType()->getBaseElementTypeUnsafe()->getAsRecordDecl();
  return !Record || (isLibraryCode(*Record) &&
                     allTypes(argumentsOf(*Record), isLibraryType));
}

} // namespace

bool isNumeric(QualType Type) {
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (!Record)
    return isNumberOrVector(*Type);
  return isLibraryCode(*Record) &&
         Record->getDeclContext()->getRedeclContext()->isTranslationUnit() &&
         !mayHoldPointer(Type);
}

bool isNumericContainer(QualType Type) {
  const RecordDecl *Record = Type->getAsRecordDecl();
  return Record && Record->getIdentifier() && isLibraryCode(*Record) &&
         llvm::is_contained(Containers, Record->getName()) &&
         allTypes(argumentsOf(*Record), [](QualType Element) {
           return isNumeric(Element) || isNumericContainer(Element);
         });
}

bool mayHoldPointer(QualType Type) {
  const clang::Type *Element = Type->getBaseElementTypeUnsafe();
  const CXXRecordDecl *Record = Element->getAsCXXRecordDecl();
  if (!Record)
    return !isNumberOrVector(*Element);
  Record = Record->getDefinition();
  return !Record || Record->isInvalidDecl() ||
         llvm::any_of(Record->bases(),
                      [](const CXXBaseSpecifier &Base) {
                        return mayHoldPointer(Base.getType());
                      }) ||
         llvm::any_of(Record->fields(), [](const FieldDecl *Field) {
           return mayHoldPointer(Field->getType());
         });
}

bool isPlainData(QualType Type) {
  const CXXRecordDecl *Record = Type->getAsCXXRecordDecl();
  return !Record || isNumeric(Type) || isNumericContainer(Type) ||
         (Record->hasDefinition() && Record->isTrivial());
}

bool isPlainCopy(const FunctionDecl &Callee) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  if (!Method)
    return false;
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(Method);
  bool Copies = Constructor ? Constructor->isCopyOrMoveConstructor()
                            : Method->isCopyAssignmentOperator() ||
                                  Method->isMoveAssignmentOperator();
  if (!Copies || Method->isTrivial())
    return Copies;
  // A defaulted copy calls those of the members.
  const CXXRecordDecl *Class = Method->getParent();
  QualType Type = Class->getASTContext().getCanonicalTagType(Class);
  if (isNumeric(Type) || isNumericContainer(Type))
    return true;
  return Method->isDefaulted() && !Class->getNumBases() &&
         llvm::all_of(Class->fields(), [](const FieldDecl *Field) {
           QualType Element(Field->getType()->getBaseElementTypeUnsafe(), 0);
           return !Element->isRecordType() || isNumeric(Element);
         });
}

bool isSelfContainedLibraryCode(const FunctionDecl &Callee) {
  const TemplateArgumentList *Own = Callee.getTemplateSpecializationArgs();
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  return isLibraryCode(Callee) &&
         (!Own || allTypes(Own->asArray(), isLibraryType)) &&
         (!Method ||
          allTypes(argumentsOf(*Method->getParent()), isLibraryType));
}

} // namespace floatclean
