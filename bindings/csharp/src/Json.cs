using System.IO;
using System.Runtime.Serialization.Json;

namespace Samerun
{
    static class Json
    {
        static DataContractJsonSerializer For<T>() => new DataContractJsonSerializer(
            typeof(T), new DataContractJsonSerializerSettings { UseSimpleDictionaryFormat = true });

        public static T Read<T>(byte[] bytes) => (T)For<T>().ReadObject(new MemoryStream(bytes));

        public static byte[] Write<T>(T value)
        {
            var stream = new MemoryStream();
            For<T>().WriteObject(stream, value);
            return stream.ToArray();
        }
    }
}
