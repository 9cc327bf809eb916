using System.Text;
using Newtonsoft.Json;

// Only reflection makes the client's messages, so the linker would strip their constructors.
[assembly: UnityEngine.Scripting.Preserve]

namespace Samerun
{
    /// <summary>Unity's build of Json.NET reads the same attributes as .NET's own serialiser, and
    /// generates no code, which IL2CPP could not run.</summary>
    static class Json
    {
        // Made here, so that a game's JsonConvert.DefaultSettings do not apply.
        static readonly JsonSerializer Serializer =
            new JsonSerializer { DateParseHandling = DateParseHandling.None };

        public static T Read<T>(byte[] bytes) =>
            (T)Serializer.Deserialize(new System.IO.StringReader(Encoding.UTF8.GetString(bytes)), typeof(T));

        public static byte[] Write<T>(T value)
        {
            var text = new System.IO.StringWriter();
            Serializer.Serialize(text, value);
            return Encoding.UTF8.GetBytes(text.ToString());
        }
    }
}
