#include "ReadSignatures.h"
#include "Layout.h"
#include "ReadObjects.h"
#include "WrittenTypes.h"
#include "floatclean/Syntax/Spaces.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

/// For a parameter of an explicit specialisation, the template's parameter at
/// that position; for a null `Parameter`, the template itself, which stands for
/// its result. Null if a template argument decides the type there.
const NamedDecl *counterpartInTemplate(const FunctionDecl &Function,
                                       const ParmVarDecl *Parameter) {
  const FunctionDecl *Primary = patternOf(Function);
  if (!Primary || Primary->getNumParams() != Function.getNumParams() ||
      !isExplicitSpecialisation(Function))
    return nullptr;
  if (!Parameter)
    return Primary->getReturnType()->isDependentType() ? nullptr : Primary;
  Parameter = Primary->getParamDecl(Parameter->getFunctionScopeIndex());
  return Parameter->getType()->isDependentType() ? nullptr : Parameter;
}

/// Whether the definition may be in a binary library. A device function that is
/// only declared, and that nothing calls, is taken for a leftover instead.
bool mayBeDefinedOutside(const FunctionDecl &Function) {
  return !Function.isDefined() && !Function.isTemplated() &&
         !patternOf(Function) &&
         (Function.isReferenced() || !isCompiledForDevice(Function));
}

/// Whether a program in another language could call this definition.
bool isExported(const FunctionDecl &Function) {
  return Function.doesThisDeclarationHaveABody() && Function.isExternC() &&
         !Function.isInlined() && !Function.isMain() &&
         (isKernel(Function) || !isMarkedForDevice(Function) ||
          isAlsoCompiledForHost(Function));
}

class SignatureReader {
public:
  SignatureReader(ReadState &State, const FunctionDecl &Function)
      : State(State), Slots(State.Slots), Function(Function) {
    ScopeId Id = Slots.getScope(&Function);
    const Scope &Described = Slots.Result.Scopes[Id];
    Symbol = Described.Symbol;
    HasTwin =
        Described.HasTwin || Slots.Result.Scopes[Described.Parent].HasTwin;
    Specialises =
        (isExplicitSpecialisation(Function) || isInExplicitSpecialisation()) &&
        State.Shapes.isSpecialisedForSource(Function);
  }

  void read() {
    if (Function.doesThisDeclarationHaveABody() || Function.isPureVirtual() ||
        Function.isDeleted())
      llvm::append_values(Slots.Result.DefinedSymbols, Symbol,
                          Function.getNameAsString());
    readPart(Function);
    for (const ParmVarDecl *Parameter : Function.parameters()) {
      SlotId Type = readPart(*Parameter);
      if (Parameter->hasDefaultArg() && !Parameter->hasUnparsedDefaultArg() &&
          !Parameter->hasUninstantiatedDefaultArg())
        readInto(State, *Parameter->getDefaultArg(), Parameter->getType(),
                 Type);
    }
    if (Specialises)
      readSpecialisation();
    if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function))
      for (const CXXMethodDecl *Base : Method->overridden_methods())
        readOverride(*Base);
  }

private:
  bool isInExplicitSpecialisation() const {
    const auto *Class = dyn_cast<CXXRecordDecl>(Function.getDeclContext());
    return Class && isExplicitSpecialisation(*Class);
  }

  /// `Part` is a parameter, or the function for its result. Returns its slot.
  SlotId readPart(const NamedDecl &Part) {
    SlotId Type = Slots.getSlot(Part);
    Slots.addDeclaration(Part, Type);
    const auto *Parameter = dyn_cast<ParmVarDecl>(&Part);
    // A function that is told the type, as by an `MPI_Datatype`, takes any.
    auto IsTag = [](const ParmVarDecl *Each) {
      return hasRole(Each->getType(), LibraryRole::TagType);
    };
    if (!Parameter || Slots.Shapes.holdsSource(Parameter->getType()) ||
        none_of(Function.parameters(), IsTag))
      keepForOutsideCode(Type, Parameter ? Parameter->getType()
                                         : Function.getReturnType());
    if (const NamedDecl *Primary = counterpartInTemplate(Function, Parameter))
      Slots.tie(Type, Slots.getSlot(*Primary));
    else if (Specialises && !HasTwin)
      Slots.tie(Type, Slots.getTemplateSlot(Function));
    else if (Function.isTemplated() && Slots.isWritten(Type))
      Slots.Result.TemplateParts.push_back(
          {Slots.getTemplateSlot(Function), Type});
    return Type;
  }

  /// For a part of the signature, whose slot is `Id`.
  void keepForOutsideCode(SlotId Id, QualType Type) {
    bool IsImported = mayBeDefinedOutside(Function);
    if (!IsImported && !isExported(Function))
      return;
    SourceLocation Where = Function.getLocation();
    std::string Name = Function.getNameAsString();
    SmallVector<SlotId> Parts{Id};
    // A prototype that nothing calls may be a leftover.
    if (!IsImported || Function.isReferenced())
      append_range(Parts, collectReachable(Slots, Type));
    for (SlotId Part : Parts)
      if (!IsImported)
        Slots.pin(Part, Where, Concern::Exported, "", Name);
      else
        // A C header without `extern "C"` declares other symbols in C++, which
        // does no harm while that unit calls none of them.
        Slots.pinUnlessDefined(Part, Where, Function,
                               Function.isReferenced() ? Symbol : Name);
  }

  /// `f<double>` changes with the uses of `f`, or they would no longer reach
  /// it. If `f<float>` exists too, they reach that one instead.
  void readSpecialisation() {
    if (const auto *Arguments =
            Function.getTemplateSpecializationArgsAsWritten()) {
      SlotId Written = readTypeArguments(Slots, Arguments->arguments());
      if (!HasTwin)
        Slots.tie(Written, Slots.getTemplateSlot(Function));
    }
    if (HasTwin)
      Slots.pinForClass(Slots.getTemplateSlot(Function), Function.getLocation(),
                        "it is specialised only for float and double");
  }

  void readOverride(const CXXMethodDecl &Base) {
    auto Inherit = [&](const NamedDecl &Part, const NamedDecl &BasePart) {
      bool IsFixed = Slots.isLibrary(Base);
      SlotId Type = Slots.getSlot(Part);
      if (IsFixed)
        Slots.pin(Type, Function.getLocation(), Concern::Library,
                  "it overrides a library's function");
      else
        Slots.tie(Type, Slots.getSlot(BasePart));
    };
    Inherit(Function, Base);
    for (auto [Parameter, BaseParameter] :
         zip(Function.parameters(), Base.parameters()))
      Inherit(*Parameter, *BaseParameter);
  }

  ReadState &State;
  SlotTable &Slots;
  const FunctionDecl &Function;
  std::string Symbol;
  /// It is, or is a member of, an explicit specialisation for the source
  /// precision.
  bool Specialises = false;
  /// It, or its class, also exists for the other precision.
  bool HasTwin = false;
};

} // namespace

void noteCall(SlotTable &Slots, const FunctionDecl &Callee) {
  if (Callee.isExternC() && !isInLibraryHeader(Callee))
    Slots.Result.DefinedSymbols.push_back(calledSymbol(plainName(Callee)));
}

void readSignature(ReadState &State, const FunctionDecl &Function) {
  SignatureReader(State, Function).read();
}

} // namespace floatclean::typeflow
