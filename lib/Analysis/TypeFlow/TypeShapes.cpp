#include "TypeShapes.h"
#include "floatclean/Syntax/DeviceCode.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

ArrayRef<TemplateArgument> argumentsOf(const Decl &Declared) {
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&Declared))
    return Class->getTemplateArgs().asArray();
  if (const auto *Variable = dyn_cast<VarTemplateSpecializationDecl>(&Declared))
    return Variable->getTemplateArgs().asArray();
  if (const auto *Function = dyn_cast<FunctionDecl>(&Declared))
    if (const auto *Arguments = Function->getTemplateSpecializationArgs())
      return Arguments->asArray();
  return {};
}

std::string argumentList(const Decl &Declared) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  printTemplateArgumentList(Out, argumentsOf(Declared),
                            Declared.getASTContext().getPrintingPolicy());
  return Text;
}

const Decl *parentOf(const Decl &Declared) {
  // A friend that a class template defines is instantiated with the class.
  return cast_or_null<Decl>(Declared.getFriendObjectKind()
                                ? Declared.getLexicalDeclContext()
                                : Declared.getDeclContext());
}

} // namespace

bool TypeShapes::isSource(QualType Type) const {
  return !Type.isNull() &&
         Type->isSpecificBuiltinType(Source == Precision::Float
                                         ? BuiltinType::Float
                                         : BuiltinType::Double);
}

bool TypeShapes::isArithmetic(QualType Type) const {
  return isSource(Type) ||
         (!Type.isNull() && Type->isSpecificBuiltinType(BuiltinType::Double));
}

bool TypeShapes::holdsSource(ArrayRef<TemplateArgument> Arguments) {
  return any_of(Arguments, [&](const TemplateArgument &Argument) {
    if (Argument.getKind() == TemplateArgument::Pack)
      return holdsSource(Argument.pack_elements());
    return Argument.getKind() == TemplateArgument::Type &&
           holdsSource(Argument.getAsType());
  });
}

bool TypeShapes::holdsSource(QualType Type) {
  if (Type.isNull())
    return false;
  const clang::Type *Element = elementOf(Type).getCanonicalType().getTypePtr();
  if (isa<BuiltinType>(Element))
    return isSource(QualType(Element, 0));
  if (auto Found = Known.find(Element); Found != Known.end())
    return Found->second;
  bool Holds = false;
  if (const auto *Function = dyn_cast<FunctionProtoType>(Element)) {
    Holds = holdsSource(Function->getReturnType()) ||
            any_of(Function->param_types(),
                   [&](QualType Parameter) { return holdsSource(Parameter); });
  } else if (const RecordDecl *Record = Element->getAsRecordDecl()) {
    std::optional<NameFamily> Vector = findFamily(plainName(*Record), Source);
    const auto *Class = dyn_cast<CXXRecordDecl>(Record);
    Holds = (Vector && Vector->What == NameFamily::Kind::Type &&
             isInLibraryHeader(*Record)) ||
            (Class && !Class->isLambda() && isSpecialisedForSource(*Class));
  }
  return Known[Element] = Holds;
}

bool TypeShapes::isSpecialisedForSource(const Decl &Declared) {
  for (const Decl *Level = &Declared; Level; Level = parentOf(*Level))
    if (holdsSource(argumentsOf(*Level)))
      return true;
  return false;
}

bool TypeShapes::hasSlot(QualType Type) {
  if (Type.isNull())
    return false;
  if (const auto *Function = elementOf(Type)->getAs<FunctionProtoType>())
    if (any_of(Function->param_types(), isRawMemory))
      return true;
  return holdsSource(Type) || isRawMemory(Type) ||
         hasRole(Type, LibraryRole::TagType);
}

std::string TypeShapes::swapped(StringRef Text) const {
  auto InWord = [](char Letter) {
    return llvm::isAlnum(Letter) || Letter == '_';
  };
  std::string Result;
  while (!Text.empty()) {
    StringRef Word = Text.take_while(InWord);
    std::optional<NameFamily> Family;
    if (Word.starts_with(keywordOf(Source)) && !Result.ends_with("long "))
      Family = findFamily(Word, Source);
    Result += Family && Family->What == NameFamily::Kind::Type
                  ? StringRef(Family->nameFor(otherThan(Source)))
                  : Word;
    StringRef Gap = Text.drop_front(Word.size()).take_until(InWord);
    Result += Gap;
    Text = Text.drop_front(Word.size() + Gap.size());
  }
  return Result;
}

const FunctionDecl *TypeShapes::findTwin(const FunctionDecl &Function) {
  auto [Entry, IsNew] = Twins.try_emplace(&Function, nullptr);
  if (!IsNew || none_of(Function.parameters(), [&](const ParmVarDecl *P) {
        return holdsSource(P->getType());
      }))
    return Entry->second;
  std::string Wanted = swapped(parameterList(Function));
  for (const NamedDecl *Found :
       Function.getDeclContext()->getRedeclContext()->lookup(
           Function.getDeclName()))
    if (const auto *Other = dyn_cast<FunctionDecl>(Found->getUnderlyingDecl());
        Other && parameterList(*Other) == Wanted)
      return Entry->second = Other;
  return nullptr;
}

bool TypeShapes::hasTwinSpecialisation(const Decl &Specialisation) const {
  std::string Wanted = swapped(argumentList(Specialisation));
  auto HasTwin = [&](const auto *Template) {
    return Template && any_of(Template->specializations(), [&](const Decl *D) {
             return argumentList(*D) == Wanted;
           });
  };
  if (const auto *Function = dyn_cast<FunctionDecl>(&Specialisation))
    return HasTwin(Function->getPrimaryTemplate());
  const auto *Class =
      dyn_cast<ClassTemplateSpecializationDecl>(&Specialisation);
  return Class && HasTwin(Class->getSpecializedTemplate());
}

StringRef TypeShapes::typeParameterOf(const Decl &Declared) const {
  const NamedDecl *Outer = enclosingTemplate(Declared);
  auto Find = [&](const auto *Template) -> StringRef {
    if (!Template)
      return {};
    for (auto [Index, Argument] : enumerate(argumentsOf(*Outer))) {
      if (Argument.getKind() != TemplateArgument::Type ||
          !isSource(Argument.getAsType()))
        continue;
      for (const Decl *Other : Template->specializations())
        if (!argumentsOf(*Other)[Index].getAsType()->isRealFloatingType())
          return {};
      return plainName(*Template->getTemplateParameters()->getParam(Index));
    }
    return {};
  };
  if (const auto *Function = dyn_cast_or_null<FunctionDecl>(Outer)) {
    // The names are those of the definition.
    const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern();
    return Pattern ? Find(Pattern->getDescribedFunctionTemplate()) : "";
  }
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Outer);
  return Class && isa<ClassTemplateDecl *>(
                      Class->getSpecializedTemplateOrPartial())
             ? Find(Class->getSpecializedTemplate())
             : "";
}

QualType elementOf(QualType Type) {
  while (true) {
    if (QualType Pointee = Type->getPointeeType(); !Pointee.isNull())
      Type = Pointee;
    else if (const ArrayType *Array = Type->getAsArrayTypeUnsafe())
      Type = Array->getElementType();
    else
      return Type;
  }
}

bool isUntypedPointer(QualType Type) {
  return !Type->isVoidType() && elementOf(Type)->isVoidType();
}

bool isByte(QualType Type) {
  return Type->isCharType() || Type->isStdByteType();
}

bool isByteMemory(QualType Type) {
  QualType Element = elementOf(Type);
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Element->getAsRecordDecl());
  if (!Class)
    return isByte(Element) && !isByte(Type.getNonReferenceType());
  ArrayRef<TemplateArgument> Arguments = Class->getTemplateArgs().asArray();
  return Arguments.front().getKind() == TemplateArgument::Type &&
         isByte(elementOf(Arguments.front().getAsType())) &&
         roleOf(plainName(*Class)) == LibraryRole::Container &&
         isInLibraryHeader(*Class);
}

bool hasRole(QualType Type, LibraryRole Role) {
  while (!Type.isNull() && !isa<BuiltinType>(Type)) {
    if (const auto *Alias = Type->getAs<TypedefType>()) {
      if (roleOf(Alias->getDecl()->getName()) == Role)
        return true;
      Type = Alias->desugar();
    } else if (const TagDecl *Tag = Type->getAsTagDecl()) {
      const NamedDecl *Name = Tag->getTypedefNameForAnonDecl();
      return roleOf(plainName(Name ? *Name : *Tag)) == Role &&
             isInLibraryHeader(*Tag);
    } else if (const ArrayType *Array = Type->getAsArrayTypeUnsafe()) {
      Type = Array->getElementType();
    } else {
      Type = Type->getPointeeType();
    }
  }
  return false;
}

bool isEnumeratedTag(QualType Type) {
  return Type->isEnumeralType() && hasRole(Type, LibraryRole::TagType);
}

bool isInLibraryHeader(const Decl &Declared) {
  if (isLibraryCode(Declared))
    return true;
  const SourceManager &Sources = Declared.getASTContext().getSourceManager();
  return isLibraryFile(
      Sources.getFileID(Sources.getExpansionLoc(Declared.getLocation())),
      Sources);
}

bool isLibraryFile(FileID File, const SourceManager &Sources) {
  for (; File.isValid(); File = Sources.getFileID(Sources.getIncludeLoc(File)))
    if (OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
        Entry && isLibraryHeader(llvm::sys::path::filename(Entry->getName())))
      return true;
  return false;
}

bool takesMpiData(const FunctionDecl &Function) {
  StringRef Name = plainName(Function);
  return Name.starts_with("MPI_") &&
         llvm::is_contained(
             {LibraryRole::Send, LibraryRole::Receive, LibraryRole::MpiData},
             roleOf(Name));
}

StringRef plainName(const NamedDecl &Declared) {
  return Declared.getIdentifier() ? Declared.getName() : "";
}

std::string quotedName(const NamedDecl &Declared) {
  return "'" + Declared.getNameAsString() + "'";
}

std::string parameterList(const FunctionDecl &Function) {
  std::string Text = "(";
  if (const auto *Type = Function.getType()->getAs<FunctionProtoType>()) {
    for (QualType Parameter : Type->param_types())
      Text +=
          Parameter.getCanonicalType().getUnqualifiedType().getAsString() + ",";
    Text += Type->getMethodQuals().getAsString();
  }
  return Text;
}

std::string typeArgumentsOf(const Decl &Declared) {
  std::string Text;
  for (const Decl *Level = &Declared; Level; Level = parentOf(*Level))
    for (const TemplateArgument &Outer : argumentsOf(*Level))
      for (const TemplateArgument &Argument :
           Outer.getKind() == TemplateArgument::Pack ? Outer.pack_elements()
                                                     : ArrayRef(Outer))
        if (Argument.getKind() == TemplateArgument::Type)
          Text += Argument.getAsType().getCanonicalType().getAsString() + ",";
  return Text;
}

bool isExplicitSpecialisation(const Decl &Declared) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&Declared))
    return Function->getTemplateSpecializationKind() ==
           TSK_ExplicitSpecialization;
  const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&Declared);
  return Class && Class->isExplicitSpecialization();
}

const FunctionDecl *patternOf(const FunctionDecl &Function) {
  if (const FunctionTemplateDecl *Template = Function.getPrimaryTemplate()) {
    while (const auto *Outer = Template->getInstantiatedFromMemberTemplate())
      Template = Outer;
    return Template->getTemplatedDecl();
  }
  return Function.getInstantiatedFromMemberFunction();
}

const NamedDecl *enclosingTemplate(const Decl &Declared) {
  const NamedDecl *Outermost = nullptr;
  for (const Decl *Level = &Declared; Level; Level = parentOf(*Level))
    if (!argumentsOf(*Level).empty() || Level->getDescribedTemplate())
      Outermost = cast<NamedDecl>(Level);
  return Outermost;
}

} // namespace floatclean::typeflow
