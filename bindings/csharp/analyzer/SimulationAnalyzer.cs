using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Diagnostics;
using Microsoft.CodeAnalysis.Operations;

namespace Samerun.Analyzer
{
    /// <summary>Warns of leaks in all the code of a project that a simulation can reach from its
    /// constructors, Step and AddTo. Drawing code is left alone, also in the same class.</summary>
    [DiagnosticAnalyzer(LanguageNames.CSharp)]
    public sealed class SimulationAnalyzer : DiagnosticAnalyzer
    {
        public override ImmutableArray<DiagnosticDescriptor> SupportedDiagnostics => Rules.All;

        public override void Initialize(AnalysisContext context)
        {
            context.EnableConcurrentExecution();
            context.ConfigureGeneratedCodeAnalysis(GeneratedCodeAnalysisFlags.Analyze);
            context.RegisterCompilationStartAction(start =>
            {
                INamedTypeSymbol simulation = start.Compilation.GetTypeByMetadataName("Samerun.Simulation");
                if (simulation == null)
                {
                    return;
                }
                var code = new CodeGraph(simulation);
                start.RegisterSymbolAction(type => code.AddType((INamedTypeSymbol)type.Symbol), SymbolKind.NamedType);
                start.RegisterOperationBlockAction(block =>
                {
                    foreach (IOperation operation in block.OperationBlocks.SelectMany(b => b.DescendantsAndSelf()))
                    {
                        code.AddOperation(block.OwningSymbol, operation);
                    }
                });
                start.RegisterCompilationEndAction(end => code.ReachableLeaks().ForEach(end.ReportDiagnostic));
            });
        }
    }

    /// <summary>Which member uses which, and the leaks in each.</summary>
    sealed class CodeGraph
    {
        static readonly SymbolEqualityComparer Same = SymbolEqualityComparer.Default;

        /// <summary>Their results do not depend on the order of what they are given.</summary>
        static readonly string[] Unordered =
        {
            "Count", "LongCount", "Any", "All", "Contains", "Min", "Max", "ToHashSet", "OrderBy",
            "OrderByDescending", "Order", "OrderDescending", "UnionWith", "ExceptWith", "IntersectWith", "Overlaps",
        };

        readonly INamedTypeSymbol simulation;
        readonly ConcurrentBag<(ISymbol User, ISymbol Used)> uses = new ConcurrentBag<(ISymbol, ISymbol)>();
        readonly ConcurrentBag<(ISymbol Owner, Diagnostic Leak)> leaks = new ConcurrentBag<(ISymbol, Diagnostic)>();

        public CodeGraph(INamedTypeSymbol simulation)
        {
            this.simulation = simulation;
        }

        public void AddType(INamedTypeSymbol type)
        {
            // A call of a virtual member may end in any override or implementation.
            foreach (ISymbol member in type.GetMembers())
            {
                ISymbol overridden = (member as IMethodSymbol)?.OverriddenMethod;
                AddUse(Same.Equals(overridden?.ContainingType, simulation) ? simulation : overridden, member);
                if (member is IMethodSymbol method && method.MethodKind == MethodKind.Constructor)
                {
                    AddUse(IsSimulation(type) ? simulation : null, member);
                }
            }
            foreach (ISymbol declared in type.AllInterfaces.SelectMany(each => each.GetMembers()).OfType<IMethodSymbol>())
            {
                bool isOwn = declared.Locations.Any(place => place.IsInSource) || declared.Name == "AddTo";
                // The library calls its own interfaces, such as IComparer, on any object that it is given.
                IEnumerable<ISymbol> callers = isOwn ? new[] { declared } : type.InstanceConstructors.Cast<ISymbol>();
                foreach (ISymbol caller in callers)
                {
                    AddUse(caller, type.FindImplementationForInterfaceMember(declared));
                }
                AddUse(Rules.NameOf(declared.ContainingType) == "Samerun.IDigestible" ? simulation : null, declared);
            }
            // A constructor runs the initialisers of its object's fields.
            foreach (ISymbol field in type.GetMembers().Where(m => !m.IsStatic && (m is IFieldSymbol || m is IPropertySymbol)))
            {
                foreach (IMethodSymbol constructor in type.InstanceConstructors)
                {
                    AddUse(constructor, field);
                }
            }
        }

        public void AddOperation(ISymbol owner, IOperation operation)
        {
            ISymbol used = MemberOf(operation);
            if (used != null)
            {
                AddUse(owner, used);
                AddUse(owner, (used as IPropertySymbol)?.GetMethod);
                AddUse(owner, (used as IPropertySymbol)?.SetMethod);
                AddUse(owner, used is IFieldSymbol && used.IsStatic ? used.ContainingType.StaticConstructors.FirstOrDefault() : null);
                // Of DateTime.Now.Ticks, one warning is enough.
                if (!IsMemberOfLeak(operation) && !(used is IFieldSymbol field && field.IsConst))
                {
                    AddLeak(owner, Rules.For(used), operation, $"{used.ContainingType.Name}.{used.Name}".Replace("..ctor", ""));
                }
            }
            IOperation listed = ListedBy(operation);
            while (listed is IConversionOperation conversion)
            {
                listed = conversion.Operand;
            }
            if (IsHashOrdered(listed))
            {
                AddLeak(owner, Rules.Order, listed, listed.Syntax.ToString());
            }
        }

        public List<Diagnostic> ReachableLeaks()
        {
            ILookup<ISymbol, ISymbol> usedBy = uses.ToLookup(use => use.User, use => use.Used, Same);
            var reached = new HashSet<ISymbol>(Same) { simulation };
            for (var open = new Stack<ISymbol>(reached); open.Count > 0;)
            {
                foreach (ISymbol used in usedBy[open.Pop()].Where(reached.Add))
                {
                    open.Push(used);
                }
            }
            return leaks.Where(each => reached.Contains(each.Owner)).Select(each => each.Leak).ToList();
        }

        static ISymbol MemberOf(IOperation operation) =>
            (operation as IInvocationOperation)?.TargetMethod ??
            (operation as IObjectCreationOperation)?.Constructor ??
            (operation as IBinaryOperation)?.OperatorMethod ??
            (operation as IUnaryOperation)?.OperatorMethod ??
            (operation as ICompoundAssignmentOperation)?.OperatorMethod ??
            (operation as IConversionOperation)?.OperatorMethod ??
            (operation as IMemberReferenceOperation)?.Member;

        static bool IsMemberOfLeak(IOperation operation)
        {
            ISymbol inner = MemberOf((operation as IMemberReferenceOperation)?.Instance ??
                                     (operation as IInvocationOperation)?.Instance);
            return inner != null && Rules.For(inner) != null;
        }

        /// <summary>The collection whose items the operation takes one after another, if there is one.</summary>
        static IOperation ListedBy(IOperation operation)
        {
            if (operation is IArgumentOperation argument)
            {
                ISymbol callee = MemberOf(argument.Parent);
                bool keepsOrder = !Unordered.Contains(callee?.Name) && !Rules.IsHashed(callee?.ContainingType) &&
                                  callee?.ContainingType.Name.StartsWith("Sorted", System.StringComparison.Ordinal) != true;
                return keepsOrder && argument.Parameter?.Type.Name == "IEnumerable" ? argument.Value : null;
            }
            return operation is IInvocationOperation call && (call.TargetMethod.Name == "GetEnumerator" || call.TargetMethod.Name == "CopyTo")
                ? call.Instance
                : (operation as IForEachLoopOperation)?.Collection;
        }

        static bool IsHashOrdered(IOperation collection) =>
            Rules.IsHashed(collection?.Type) ||
            collection is IPropertyReferenceOperation view && (view.Property.Name == "Keys" || view.Property.Name == "Values") &&
            Rules.IsHashed(view.Instance?.Type);

        bool IsSimulation(INamedTypeSymbol type) => type != null && (Same.Equals(type, simulation) || IsSimulation(type.BaseType));

        void AddUse(ISymbol user, ISymbol used)
        {
            if (user != null && used != null)
            {
                uses.Add((user.OriginalDefinition, used.OriginalDefinition));
            }
        }

        void AddLeak(ISymbol owner, DiagnosticDescriptor rule, IOperation at, string what)
        {
            if (rule != null)
            {
                leaks.Add((owner.OriginalDefinition, Diagnostic.Create(rule, at.Syntax.GetLocation(), what)));
            }
        }
    }
}
