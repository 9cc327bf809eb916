// A script as a Unity developer writes it, with both namespaces.
using Samerun;
using UnityEngine;

public sealed class Script : MonoBehaviour
{
    [Header("Run")] public int seed = 7;

    public SimulationRun Run;

    public void Start() => Run = new SimulationRun(
        new SimulationGame { Inputs = new[] { new InputDesc("jump") } }, new Start { Seed = (ulong)seed });

    public void Update() => Run.Input(Clock.Now, 0, Input.GetKey("space") ? 1 : 0);
}
