// Prints an assembly's imports from "__Internal" with the signatures that they have in WebAssembly.
using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

static class Imports
{
    const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic;

    static void Main(string[] args)
    {
        foreach (MethodInfo method in Assembly.LoadFrom(args[0]).GetTypes()
                     .SelectMany(type => type.GetMethods(Any | BindingFlags.Static | BindingFlags.DeclaredOnly)))
        {
            var import = method.GetCustomAttribute<DllImportAttribute>();
            if (import?.Value != "__Internal")
            {
                continue;
            }
            // A struct of several values goes by address, and so does such a result.
            var parameters = method.GetParameters().Select(each => Scalar(each.ParameterType) ?? "i32").ToList();
            string result = Scalar(method.ReturnType);
            if (result == null)
            {
                parameters.Insert(0, "i32");
            }
            Console.WriteLine($"{import.EntryPoint} ({string.Join(", ", parameters)}) -> ({result})");
        }
    }

    static string Scalar(Type type)
    {
        if (type.IsValueType && !type.IsPrimitive && type != typeof(void))
        {
            FieldInfo[] fields = type.GetFields(Any | BindingFlags.Instance);
            return fields.Length == 1 ? Scalar(fields[0].FieldType) : null;
        }
        return type == typeof(void) ? ""
            : type == typeof(long) || type == typeof(ulong) ? "i64"
            : type == typeof(double) ? "f64"
            : type == typeof(float) ? "f32"
            : "i32";
    }
}
