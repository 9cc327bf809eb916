using System;
using System.Collections.Immutable;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Samerun.Analyzer
{
    /// <summary>What a simulation must not use, since it differs between machines or runs.</summary>
    static class Rules
    {
        static readonly DiagnosticDescriptor FloatMaths = Rule("SR0001", "Float maths in a simulation",
            "{0} gives other bits on other runtimes and CPUs; use Fx and Vec");

        static readonly DiagnosticDescriptor Random = Rule("SR0002", "Outside randomness in a simulation",
            "{0} does not come from the run's seed; use a stream from Header.Stream");

        static readonly DiagnosticDescriptor Time = Rule("SR0003", "Time in a simulation",
            "{0} is not the same when the run is played again; count ticks");

        public static readonly DiagnosticDescriptor Order = Rule("SR0004", "Hash order in a simulation",
            "the order of {0} is not defined; use a list, a Pool or a SortedDictionary");

        public static readonly ImmutableArray<DiagnosticDescriptor> All =
            ImmutableArray.Create(FloatMaths, Random, Time, Order);

        static readonly string[] MathsTypes =
        {
            "System.Math", "System.MathF", "System.Single", "System.Double", "UnityEngine.Mathf",
            "Unity.Mathematics.math", "Godot.Mathf", "Microsoft.Xna.Framework.MathHelper",
        };

        /// <summary>IEEE 754 defines these to the bit.</summary>
        static readonly string[] ExactFunctions = { "abs", "min", "max", "clamp", "floor", "ceil", "ceiling", "truncate" };

        static readonly string[] RandomTypes =
        {
            "System.Random", "System.Security.Cryptography.RandomNumberGenerator", "System.HashCode",
            "UnityEngine.Random", "Godot.RandomNumberGenerator",
        };

        static readonly string[] RandomMembers = { "System.Guid.NewGuid", "System.String.GetHashCode" };

        static readonly string[] TimeTypes =
        {
            "System.DateTime", "System.DateTimeOffset", "System.Diagnostics.Stopwatch", "System.TimeProvider",
            "UnityEngine.Time", "Godot.Time", "Microsoft.Xna.Framework.GameTime",
        };

        static readonly string[] HashedTypes =
        {
            "Dictionary", "IDictionary", "IReadOnlyDictionary", "ConcurrentDictionary", "ImmutableDictionary",
            "FrozenDictionary", "HashSet", "ISet", "ImmutableHashSet", "FrozenSet", "Hashtable",
        };

        /// <summary>The rule that any use of this member breaks, or null.</summary>
        public static DiagnosticDescriptor For(ISymbol member)
        {
            string type = NameOf(member.ContainingType), name = $"{type}.{member.Name}";
            if (MathsTypes.Contains(type))
            {
                return member is IMethodSymbol function && function.IsStatic && IsFloat(function.ReturnType) &&
                       !ExactFunctions.Contains(function.Name.ToLowerInvariant())
                    ? FloatMaths
                    : null;
            }
            if (RandomTypes.Contains(type) || RandomMembers.Contains(name) ||
                name.StartsWith("Godot.GD.Rand", StringComparison.Ordinal))
            {
                return Random;
            }
            return TimeTypes.Contains(type) || name.StartsWith("System.Environment.TickCount", StringComparison.Ordinal)
                ? Time
                : null;
        }

        /// <summary>A hashed collection, or the keys or values of one.</summary>
        public static bool IsHashed(ITypeSymbol type) =>
            type != null &&
            (HashedTypes.Contains(type.Name) && NameOf(type).StartsWith("System.Collections.", StringComparison.Ordinal) ||
             type.Name.EndsWith("Collection", StringComparison.Ordinal) && IsHashed(type.ContainingType) ||
             IsHashed(type.BaseType));

        public static string NameOf(ITypeSymbol type) => $"{type?.ContainingNamespace}.{type?.Name}";

        // Unity.Mathematics has float2, double4x4 and so on.
        static bool IsFloat(ITypeSymbol type) =>
            type.Name == "Single" || type.Name == "Double" ||
            type.Name.StartsWith("float", StringComparison.Ordinal) ||
            type.Name.StartsWith("double", StringComparison.Ordinal);

        static DiagnosticDescriptor Rule(string id, string title, string message) =>
            new DiagnosticDescriptor(id, title, message, "Determinism", DiagnosticSeverity.Warning, true,
                                     customTags: "CompilationEnd");
    }
}
