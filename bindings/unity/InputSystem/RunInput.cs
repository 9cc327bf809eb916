using System;
using UnityEngine;
using UnityEngine.InputSystem;

namespace Samerun
{
    /// <summary>Gives a run the Input System's events with their own timestamps, so that each lands in
    /// the tick in which it happened, whatever the frame rate.</summary>
    [RequireComponent(typeof(RunDriver))]
    public sealed class RunInput : MonoBehaviour
    {
        [Serializable]
        public struct Binding
        {
            [Tooltip("The input's name in the game.")]
            public string input;

            [Tooltip("A button, or an axis from -1 to 1.")]
            public InputActionProperty action;
        }

        public Binding[] bindings = { };

        RunDriver driver;
        Action detach;

        void OnEnable()
        {
            driver = GetComponent<RunDriver>();
            driver.Started += Attach;
            if (driver.Run != null)
            {
                Attach();
            }
        }

        void OnDisable()
        {
            driver.Started -= Attach;
            Detach();
        }

        void Attach()
        {
            Detach();
            foreach (Binding binding in bindings)
            {
                InputAction action = binding.action.action;
                int channel = driver.Run.Header.IndexOfInput(binding.input);
                int steps = Math.Max(1, driver.Run.Header.Inputs[channel].Steps);
                void Send(double seconds, float value) =>
                    driver.Input(seconds, channel, (int)Math.Round(Math.Max(-1, Math.Min(value, 1)) * steps));
                Action<InputAction.CallbackContext> onChange = change => Send(change.time, change.ReadValue<float>());

                action.performed += onChange;
                action.canceled += onChange;
                action.Enable();
                Send(Time.realtimeSinceStartupAsDouble, action.ReadValue<float>()); // It may be held already.
                detach += () =>
                {
                    action.performed -= onChange;
                    action.canceled -= onChange;
                    Send(Time.realtimeSinceStartupAsDouble, 0);
                };
            }
        }

        void Detach()
        {
            detach?.Invoke();
            detach = null;
        }
    }
}
