// A stand-in for what the package uses of Unity, with the signatures of Unity's scripting reference.
// Like a WebGL player it has one thread, and insists on it.
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Net.Http;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;

/// <summary>The player loop, with one object in its scene.</summary>
public sealed class Engine : SynchronizationContext
{
    static readonly ConcurrentQueue<Action> Posted = new ConcurrentQueue<Action>();
    static readonly Thread Main = Thread.CurrentThread;

    public static readonly List<UnityEngine.MonoBehaviour> Scene = new List<UnityEngine.MonoBehaviour>();
    public static double Seconds;

    public override void Post(SendOrPostCallback work, object state) => Posted.Enqueue(() => work(state));

    public static T OnMainThread<T>(T value)
    {
        if (Thread.CurrentThread != Main)
        {
            Environment.FailFast("the engine was called from another thread\n" + new StackTrace());
        }
        return value;
    }

    public static void Send(string message, params object[] args)
    {
        foreach (UnityEngine.MonoBehaviour script in Scene)
        {
            script.GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)?.Invoke(script, args);
        }
    }

    public static void Frame(double seconds)
    {
        SetSynchronizationContext(Current as Engine ?? new Engine());
        Seconds += seconds;
        for (int left = Posted.Count; left > 0 && Posted.TryDequeue(out Action work); left--)
        {
            work();
        }
        Send("Update");
        Send("OnGUI");
    }
}

namespace UnityEngine
{
    public class MonoBehaviour
    {
        public T GetComponent<T>() => Engine.Scene.OfType<T>().Single();
    }

    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type requiredComponent, Type requiredComponent2 = null) { }
    }

    public class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) { }
    }

    public class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    public class HeaderAttribute : Attribute
    {
        public HeaderAttribute(string header) { }
    }

    public enum RuntimeInitializeLoadType { AfterSceneLoad, BeforeSceneLoad }

    public class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) { }
    }

    public class Time
    {
        public static double realtimeSinceStartupAsDouble => Engine.OnMainThread(Engine.Seconds);
        public static float deltaTime => 0;
    }

    public sealed class Screen
    {
        public static int width => 2100;
        public static int height => 900;
    }

    public class Application
    {
        public static string persistentDataPath => Environment.CurrentDirectory;
        public static void Quit(int exitCode) => Environment.Exit(exitCode);
    }

    public struct Mathf
    {
        public static float Max(float a, float b) => Math.Max(a, b);
        public static float Sin(float f) => f;
    }

    public static class Random
    {
        public static float value => 0;
    }

    public class Input
    {
        public static bool GetKey(string name) => false;
    }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height) { }
    }

    public struct Color
    {
        public static Color gray, red, yellow, white;
    }

    public class Texture { }

    public sealed class Texture2D : Texture
    {
        public static Texture2D whiteTexture => null;
    }

    public class GUI
    {
        public static Color color { get; set; }
        public static void DrawTexture(Rect position, Texture image) { }
        public static void Label(Rect position, string text) { }
        public static bool Button(Rect position, string text) => false;
    }
}

namespace UnityEngine.Scripting
{
    public class PreserveAttribute : Attribute { }
}

namespace UnityEngine.Networking
{
    public class DownloadHandler
    {
        public byte[] data { get; internal set; }
    }

    public sealed class DownloadHandlerBuffer : DownloadHandler { }

    public class UploadHandler
    {
        public byte[] data { get; protected set; }
    }

    public sealed class UploadHandlerRaw : UploadHandler
    {
        public UploadHandlerRaw(byte[] data) => this.data = data;
    }

    public class UnityWebRequest : IDisposable
    {
        public enum Result { InProgress, Success, ConnectionError, ProtocolError, DataProcessingError }

        static readonly HttpClient Http = new HttpClient();

        readonly HttpRequestMessage request;
        Task<HttpResponseMessage> response;

        public UnityWebRequest(Uri uri, string method) =>
            request = Engine.OnMainThread(new HttpRequestMessage(new HttpMethod(method), uri));

        public DownloadHandler downloadHandler { get; set; }
        public UploadHandler uploadHandler { get; set; }
        public int timeout { get; set; }
        public bool isDone => Engine.OnMainThread(response.IsCompleted);
        public long responseCode => (long)response.Result.StatusCode;
        public string error => result.ToString();

        public Result result =>
            response.IsFaulted ? Result.ConnectionError : responseCode < 400 ? Result.Success : Result.ProtocolError;

        public void SetRequestHeader(string name, string value) => request.Headers.Add(name, value);
        public string GetResponseHeader(string name) => response.Result.Content.Headers.GetValues(name).First();
        public void Dispose() => Engine.OnMainThread(0);

        public void SendWebRequest() => response = Task.Run(async () =>
        {
            request.Content = uploadHandler == null ? null : new ByteArrayContent(uploadHandler.data);
            HttpResponseMessage answer = await Http.SendAsync(request);
            downloadHandler.data = await answer.Content.ReadAsByteArrayAsync();
            return answer;
        });
    }
}

namespace UnityEngine.InputSystem
{
    public sealed class InputAction
    {
        public struct CallbackContext
        {
            internal InputAction action;

            public double time { get; internal set; }
            public TValue ReadValue<TValue>() where TValue : struct => action.ReadValue<TValue>();
        }

        float value;

        public InputAction(string name = null) { }

        public event Action<CallbackContext> performed, canceled;

        public void Enable() { }
        public TValue ReadValue<TValue>() where TValue : struct => (TValue)(object)value;

        /// <summary>Not Unity's: what a device would do.</summary>
        public void Actuate(double time, float to)
        {
            value = to;
            (to == 0 ? canceled : performed)?.Invoke(new CallbackContext { action = this, time = time });
        }
    }

    public struct InputActionProperty
    {
        public InputActionProperty(InputAction action) => this.action = action;

        public InputAction action { get; }
    }

    public static class InputActionSetupExtensions
    {
        public struct CompositeSyntax
        {
            public CompositeSyntax With(string name, string binding) => this;
        }

        public static CompositeSyntax AddCompositeBinding(this InputAction action, string composite) =>
            default(CompositeSyntax);
    }
}
