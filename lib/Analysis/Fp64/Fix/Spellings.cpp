#include "Spellings.h"
#include "ComputeType.h"
#include "Trial/Trial.h"
#include "floatclean/Syntax/Expressions.h"
#include "floatclean/Syntax/FloatTypes.h"
#include "floatclean/Syntax/SourceText.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace floatclean::fp64 {
namespace {

enum Rank : unsigned {
  DataName,
  PlainFloat,
  NameInScope,
  Decltype,
  /// These two leave room for each way to define the alias.
  AliasOfDataName,
  AliasOfParameter = AliasOfDataName + 2,
  ForHipToo = AliasOfParameter + 2,
  ForC,
};

constexpr const char *Unnamed =
    "this code may serve another precision, whose type has no name here";

SourceLocation startOf(const Region &TheRegion) {
  return TheRegion.Values.front()->Source->getBeginLoc();
}

/// The first datum whose type `decltype` can give, if its text is in scope for
/// the whole region.
std::optional<std::pair<std::string, const Expr *>>
findDecltype(const Region &TheRegion, TypeFilter IsWanted) {
  constexpr size_t Longest = 24;
  if (TheRegion.Sinks.size() != 1)
    return std::nullopt;
  for (const Value *Part : TheRegion.Values) {
    const Expr &Data = *Part->Source;
    if (!Part->isData() || !isa<DeclRefExpr, MemberExpr>(Data) ||
        !IsWanted(cast<ValueDecl>(declarationOf(Data))->getType()))
      continue;
    std::optional<TextSpan> Span = spanOf(
        Data.getSourceRange(), TheRegion.Function->Decl->getASTContext());
    if (Span && Span->Text.size() <= Longest && canRepeat(Data))
      return std::pair(("decltype(" + Span->Text + ")").str(), &Data);
  }
  return std::nullopt;
}

std::vector<TypeOrigin> originsOf(const Region &TheRegion,
                                  TypeOrigins &Origins) {
  std::vector<TypeOrigin> Found;
  auto Add = [&](std::vector<TypeOrigin> New, bool IsInteger) {
    for (TypeOrigin &Origin : New)
      if ((!IsInteger || Origin.find(NumberKind::Double)) &&
          llvm::none_of(Found, [&](const TypeOrigin &Known) {
            return Known.Name == Origin.Name;
          }))
        Found.push_back(std::move(Origin));
  };
  for (const Value *Part : TheRegion.Values)
    if (Part->isData())
      Add(Origins.of(*Part->Source), Part->isWidenedInteger());
  for (const Sink &End : TheRegion.Sinks) {
    SourceLocation Use = End.Of->Source->getExprLoc();
    if (const auto *Target = dyn_cast_if_present<const Expr *>(End.Into))
      Add(Origins.of(*Target), End.endsAsInteger());
    else if (const auto *Declared =
                 dyn_cast_if_present<const DeclaratorDecl *>(End.Into))
      Add(Origins.of(*Declared, Use), End.endsAsInteger());
    else if (!End.Type.isNull())
      Add(Origins.of(End.Type, Use), End.endsAsInteger());
  }
  return Found;
}

/// Describes the first branch of one of these kinds; empty if there is none.
std::string findBranch(ArrayRef<TypeOrigin> Origins,
                       std::initializer_list<NumberKind> Kinds) {
  for (const TypeOrigin &Origin : Origins)
    for (NumberKind Kind : Kinds)
      if (const OtherBranch *Branch = Origin.find(Kind))
        return Origin.describe(*Branch);
  return "";
}

/// Describes a branch in which some data is double and a type with the origins
/// `OfType` is not; empty if there is none.
std::string findLostDouble(ArrayRef<TypeOrigin> OfData,
                           ArrayRef<TypeOrigin> OfType) {
  auto IsDoubleToo = [&](const OtherBranch &Wanted) {
    return llvm::any_of(OfType, [&](const TypeOrigin &Origin) {
      return llvm::any_of(Origin.Others, [&](const OtherBranch &Each) {
        return Each.Kind == Wanted.Kind && Each.Condition == Wanted.Condition;
      });
    });
  };
  for (const TypeOrigin &Origin : OfData)
    for (const OtherBranch &Branch : Origin.Others)
      if (Branch.Kind == NumberKind::Double && !IsDoubleToo(Branch))
        return Origin.describe(Branch);
  return "";
}

void markMisfit(Fix &Start, std::initializer_list<std::string> Reasons) {
  for (const std::string &Reason : Reasons)
    if (!Reason.empty())
      Start.markMisfit(Reason);
}

/// What holds for every spelling.
Fix startFix(const Region &TheRegion, const FunctionScope &Scope,
             const DataNames &Data) {
  Fix Start{.DependsOnTemplate = Scope.dependsOnTemplate(TheRegion)};

  if (Data.SawDependent)
    Start.Unsafe = {Hazard::Kind::SharedText, UnknownTypes};
  return Start;
}

class Speller {
public:
  Speller(const Region &TheRegion, const FunctionScope &Scope,
          TypeOrigins &Origins)
      : TheRegion(TheRegion), Scope(Scope), Origins(Origins),
        AST(Scope.Function.Decl->getASTContext()),
        Data(Scope.namesIn(TheRegion, isFloatOrHalf)),
        Common(startFix(TheRegion, Scope, Data)),
        OfData(originsOf(TheRegion, Origins)) {
    if (Common.DependsOnTemplate)
      OfArguments = Origins.inUnit();
    using enum NumberKind;
    markMisfit(Common, {findBranch(OfData, {Integer, Unknown}),
                        findBranch(OfArguments, {Integer, Unknown})});
  }

  std::vector<Spelling> run() {
    addPlain();
    for (const TypeName &Name : Data.Names)
      addName(Name, DataName, AliasOfDataName);
    if (Scope.Function.Pattern)
      for (const TypeName &Name : Scope.namesAt(startOf(TheRegion)))
        addName(Name, NameInScope, AliasOfParameter);
    bool Switches = !findLostDouble(OfData, {}).empty();
    if (Switches)
      addSiblings();
    if (Switches || Common.DependsOnTemplate)
      if (auto Found = findDecltype(TheRegion, isFloat))
        add(Found->first, Found->first, Decltype, Origins.of(*Found->second),
            /*MayBeHalf=*/false);
    addCCasts();
    return std::move(Spellings);
  }

private:
  void addPlain() {
    Fix Start = Common;
    Start.Rank = PlainFloat;
    markMisfit(Start,
               {findLostDouble(OfData, {}), findLostDouble(OfArguments, {})});
    // A typedef is there to be changed. Other template arguments would show as
    // other readings.
    if ((Data.SawUnnamed && Data.Names.empty()) ||
        llvm::any_of(Data.Names, [](const TypeName &Name) {
          return !Name.IsParameter && isFloat(Name.Type);
        }))
      Start.markMisfit(Unnamed);
    Spellings.push_back({"", false, Start});
    // Source that is built for HIP too needs one fix for both.
    if (!AST.getLangOpts().HIP && AST.getLangOpts().CUDA &&
        llvm::any_of(TheRegion.Values, [](const Value *Part) {
          return Part->Math && Part->Math->has(MathFunction::DoubleOnlyInHip);
        })) {
      Start.Rank = ForHipToo;
      Spellings.push_back({"", false, std::move(Start), /*SuitsHip=*/true});
    }
  }

  Fix &add(std::string Type, std::string Base, unsigned TheRank,
           ArrayRef<TypeOrigin> OfType, bool MayBeHalf) {
    Fix Start = Common;
    Start.TypeName = std::move(Base);
    Start.Rank = TheRank;
    markMisfit(Start, {findLostDouble(OfData, OfType),
                       findBranch(OfType, {NumberKind::Integer})});
    if (!MayBeHalf)
      markMisfit(Start, {findBranch(OfType, {NumberKind::Half})});
    Spellings.push_back({std::move(Type), false, std::move(Start)});
    return Spellings.back().Start;
  }

  void addName(const TypeName &Name, Rank Direct, Rank ThroughAlias) {
    if (!Added.insert(Name.Text).second)
      return;
    std::vector<TypeOrigin> OfType = Origins.of(Name.Type, startOf(TheRegion));
    // A macro is known by its name alone.
    llvm::copy_if(
        OfData, std::back_inserter(OfType),
        [&](const TypeOrigin &Each) { return Each.Name == Name.Text; });
    std::string HalfArgument =
        Name.IsParameter ? findBranch(OfArguments, {NumberKind::Half}) : "";
    if (isFloat(Name.Type) || Name.Type->isDependentType())
      markMisfit(add(Name.Text, Name.Text, Direct, OfType, /*MayBeHalf=*/false),
                 {HalfArgument});
    if (Name.IsParameter || isHalf(Name.Type) ||
        !findBranch(OfType, {NumberKind::Half}).empty())
      for (ComputeType &Alias : computeTypesOf(Name, TheRegion, Scope))
        add(std::move(Alias.Text), Name.Text, ThroughAlias + Alias.Rank, OfType,
            /*MayBeHalf=*/true)
            .Edits = std::move(Alias.Declaration);
  }

  /// The `real` that switches together with a `real2`.
  void addSiblings() {
    for (const TypeOrigin &Origin : Origins.inUnit())
      if (Origin.Alias && findLostDouble(OfData, Origin).empty() &&
          isBefore(Origin.Alias->getLocation(), startOf(TheRegion), AST))
        if (std::optional<TypeName> Name = Scope.nameOf(*Origin.Alias))
          addName(*Name, NameInScope, AliasOfParameter);
  }

  void addCCasts() {
    const SourceManager &Sources = AST.getSourceManager();
    if (Scope.Function.Pattern || Scope.Function.Uninstantiated ||
        (AST.getLangOpts().CPlusPlus &&
         Sources.isWrittenInMainFile(
             Sources.getExpansionLoc(startOf(TheRegion)))))
      return;
    std::vector<Spelling> InC;
    for (Spelling Each : Spellings)
      if (Each.Type.empty() ||
          (isValidAsciiIdentifier(Each.Type) && Each.Start.Edits.empty())) {
        Each.UsesCCasts = true;
        Each.Start.Rank += ForC;
        InC.push_back(std::move(Each));
      }
    if (!AST.getLangOpts().CPlusPlus)
      Spellings.clear();
    llvm::move(InC, std::back_inserter(Spellings));
  }

  const Region &TheRegion;
  const FunctionScope &Scope;
  TypeOrigins &Origins;
  const ASTContext &AST;
  const DataNames Data;
  Fix Common;
  const std::vector<TypeOrigin> OfData;
  /// What the template's arguments may have been written as.
  ArrayRef<TypeOrigin> OfArguments;
  llvm::StringSet<> Added;
  std::vector<Spelling> Spellings;
};

/// A type other than float and double that `Name` stands for somewhere.
QualType otherArgumentOf(StringRef Name, const DeviceFunction &Function,
                         const DeviceCode &Code) {
  for (const DeviceFunction &Sibling : Code.Functions)
    if (Function.Pattern && Sibling.Pattern == Function.Pattern)
      for (const TypeName &Parameter : typeParametersOf(*Sibling.Decl))
        if (Parameter.Text == Name && !isDouble(Parameter.Type) &&
            !isFloat(Parameter.Type))
          return Parameter.Type;
  return {};
}

} // namespace

std::vector<Spelling> narrowSpellings(const Region &TheRegion,
                                      const FunctionScope &Scope,
                                      TypeOrigins &Origins) {
  return Speller(TheRegion, Scope, Origins).run();
}

Fix wideSpelling(const Region &TheRegion, const FunctionScope &Scope,
                 const DeviceCode &Code, TypeOrigins &Origins) {
  using enum NumberKind;
  DataNames Data = Scope.namesIn(TheRegion, isDouble);
  std::vector<TypeOrigin> OfData = originsOf(TheRegion, Origins);
  Fix Start = startFix(TheRegion, Scope, Data);
  markMisfit(Start, {findBranch(OfData, {Half, Integer, Unknown})});
  if (Start.DependsOnTemplate)
    markMisfit(Start, {findBranch(Origins.inUnit(), {Half, Integer, Unknown})});
  if (Data.Names.empty()) {
    // With no name, only data that is spelt `double` is so in each
    // instantiation.
    bool IsSettled = !Start.DependsOnTemplate &&
                     llvm::any_of(TheRegion.Values, [](const Value *Part) {
                       return Part->isData() && !Part->IsConstant;
                     });
    if (Scope.Function.Pattern && !IsSettled &&
        llvm::count(llvm::map_range(Code.Functions,
                                    std::mem_fn(&DeviceFunction::Pattern)),
                    Scope.Function.Pattern) > 1)
      Start.markMisfit(Unnamed);
    markMisfit(Start,
               {Data.SawUnnamed ? Unnamed : "", findBranch(OfData, {Float})});
    return Start;
  }
  const std::string &Name = Data.Names.front().Text;
  QualType Other = otherArgumentOf(Name, Scope.Function, Code);
  if (!Other.isNull())
    Start.markMisfit("'" + Name + "' is also instantiated as '" +
                     Other.getAsString(Code.AST.getPrintingPolicy()) + "'");
  if (!Start.IsMisfit)
    Start.TypeName = Name;
  Start.NeedsCxx = !Start.IsMisfit;
  return Start;
}

std::vector<std::string> namesOfType(const Region &TheRegion,
                                     const FunctionScope &Scope,
                                     TypeFilter IsWanted) {
  std::vector<std::string> Texts;
  for (const auto &Names : {Scope.namesIn(TheRegion, IsWanted).Names,
                            Scope.namesAt(startOf(TheRegion))})
    for (const TypeName &Name : Names)
      if (IsWanted(Name.Type) && !llvm::is_contained(Texts, Name.Text))
        Texts.push_back(Name.Text);
  if (auto Found = findDecltype(TheRegion, IsWanted))
    Texts.push_back(Found->first);
  return Texts;
}

} // namespace floatclean::fp64
