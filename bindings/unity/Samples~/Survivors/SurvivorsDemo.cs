using Samerun;
using UnityEngine;
using UnityEngine.InputSystem;

/// <summary>Add this to an empty object, and press Play. To rank runs, give its RunDriver a service
/// and a board. It draws with IMGUI, so that it needs no assets and suits any render pipeline.</summary>
[RequireComponent(typeof(RunDriver), typeof(RunInput))]
public sealed class SurvivorsDemo : MonoBehaviour
{
    RunDriver driver;
    string verdict = "";

    void Start()
    {
        GetComponent<RunInput>().bindings = new[]
        {
            Axis("x", "<Keyboard>/a", "<Keyboard>/d"),
            Axis("y", "<Keyboard>/w", "<Keyboard>/s"),
        };
        driver = GetComponent<RunDriver>();
        driver.Judged += run => verdict = run.Message ?? $"Rank {run.Rank}";
        Play();
    }

    async void Play()
    {
        verdict = "";
        await driver.Play(Survivors.Game);
    }

    static RunInput.Binding Axis(string input, string negative, string positive)
    {
        var action = new InputAction(input);
        action.AddCompositeBinding("1DAxis").With("Negative", negative).With("Positive", positive);
        return new RunInput.Binding { input = input, action = new InputActionProperty(action) };
    }

    void OnGUI()
    {
        if (!(driver.Run?.State is Survivors game))
        {
            return;
        }
        foreach (Shape rock in game.Rocks)
        {
            Draw(game, rock.A, rock.Radius, Color.gray);
        }
        for (int i = 0; i < game.Enemies.Count; i++)
        {
            Draw(game, game.Enemies[i], Survivors.BodyRadius, Color.red);
        }
        for (int i = 0; i < game.Shots.Count; i++)
        {
            Draw(game, game.ShotAt[i], Survivors.ShotRadius, Color.yellow);
        }
        Draw(game, game.Hero, Survivors.BodyRadius, Color.white);
        GUI.Label(new Rect(10, 10, Screen.width - 20, 60),
                  $"W A S D to walk.  Lives {game.Lives}  Score {game.Score}\n{driver.Warning}{verdict}");
        if (game.Ended && GUI.Button(new Rect(10, 70, 120, 40), "Play again"))
        {
            Play();
        }
    }

    // Floats and the live screen belong here, and never in the simulation.
    static void Draw(Survivors game, Vec at, Fx radius, Color colour)
    {
        float scale = Mathf.Max(Screen.width / (float)game.HalfView.X, Screen.height / (float)game.HalfView.Y) / 2;
        Vec corner = at - game.Hero - new Vec(radius, radius);
        float side = 2 * (float)radius * scale;
        GUI.color = colour;
        GUI.DrawTexture(new Rect(Screen.width / 2f + (float)corner.X * scale,
                                 Screen.height / 2f + (float)corner.Y * scale, side, side),
                        Texture2D.whiteTexture);
    }
}
