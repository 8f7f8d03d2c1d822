// Plays a match through P/Invoke, as a Unity or Godot script would, and prints its last hash.
//
//     mono Play.exe field.yaml

using System;
using System.Runtime.InteropServices;

/// <summary>The part of tercio.h that this program uses. Every struct is blittable.</summary>
static unsafe class Tercio
{
    const string Library = "tercio_c";
    const CallingConvention C = CallingConvention.Cdecl;

    public const uint NameKindTag = 0, NameKindPlayer = 6, TargetKindPoint = 1, EventKindDied = 1;

    [StructLayout(LayoutKind.Sequential)]
    public struct Point { public float X, Y; }

    [StructLayout(LayoutKind.Sequential)]
    public struct Positions
    {
        public ulong* Entities;
        public Point* Previous, Current;
        public UIntPtr Count;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Command
    {
        public ulong* Units;
        public UIntPtr UnitCount;
        public long X, Y;
        public ulong Target;
        public long Value;
        public uint HasValue, Player, AbilityKind, Ability, TargetKind, Mode;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Event
    {
        public ulong Entity, Other;
        public IntPtr Text;
        public Point Position;
        public uint Kind, Id, Detail;
        public float OldValue, Value;
    }

    public sealed class Match : SafeHandle
    {
        public Match() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            tercio_free(handle);
            return true;
        }
    }

    [DllImport(Library, CallingConvention = C)]
    public static extern uint tercio_load(
        [MarshalAs(UnmanagedType.LPUTF8Str)] string scenario, IntPtr options, out Match game);

    [DllImport(Library, CallingConvention = C)]
    public static extern uint tercio_id(
        Match game, uint kind, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, out uint id);

    [DllImport(Library, CallingConvention = C)]
    public static extern uint tercio_instance(
        Match game, [MarshalAs(UnmanagedType.LPUTF8Str)] string id, out ulong* units, out UIntPtr count);

    [DllImport(Library, CallingConvention = C)]
    public static extern long tercio_fixed(double number);

    [DllImport(Library, CallingConvention = C)]
    public static extern uint tercio_command(Match game, ref Command command);

    [DllImport(Library, CallingConvention = C)]
    public static extern uint tercio_step(Match game, out uint hasPlayed);

    [DllImport(Library, CallingConvention = C)]
    public static extern uint tercio_positions(Match game, out Positions positions);

    [DllImport(Library, CallingConvention = C)]
    public static extern uint tercio_events(Match game, out Event* events, out UIntPtr count);

    // Text comes back as a pointer: the marshaller would free a string, and it is the library's.
    [DllImport(Library, CallingConvention = C)]
    public static extern uint tercio_hash(Match game, out IntPtr hash);

    [DllImport(Library, CallingConvention = C)]
    static extern IntPtr tercio_error();

    [DllImport(Library, CallingConvention = C)]
    static extern void tercio_free(IntPtr game);

    public static void Check(uint result)
    {
        if (result != 0)
        {
            throw new InvalidOperationException(Marshal.PtrToStringUTF8(tercio_error()));
        }
    }
}

static unsafe class Play
{
    static void Main(string[] arguments)
    {
        Tercio.Check(Tercio.tercio_load(arguments[0], IntPtr.Zero, out Tercio.Match game));
        using (game)
        {
            OrderTheAttack(game);
            int living = CountUnits(game);
            while (Step(game))
            {
                living -= CountDeaths(game);
                if (CountUnits(game) != living)
                {
                    throw new InvalidOperationException("the positions and the events disagree");
                }
            }
            Tercio.Check(Tercio.tercio_hash(game, out IntPtr hash));
            Console.WriteLine("local " + Marshal.PtrToStringUTF8(hash));
        }
    }

    static void OrderTheAttack(Tercio.Match game)
    {
        var command = new Tercio.Command
        {
            TargetKind = Tercio.TargetKindPoint,
            X = Tercio.tercio_fixed(36.5),
            Y = Tercio.tercio_fixed(16),
        };
        Tercio.Check(Tercio.tercio_id(game, Tercio.NameKindPlayer, "red", out command.Player));
        Tercio.Check(Tercio.tercio_id(game, Tercio.NameKindTag, "Ability.Movement.AttackMove", out command.Ability));
        Tercio.Check(Tercio.tercio_instance(game, "reds", out command.Units, out command.UnitCount));
        Tercio.Check(Tercio.tercio_command(game, ref command));
    }

    static bool Step(Tercio.Match game)
    {
        Tercio.Check(Tercio.tercio_step(game, out uint hasPlayed));
        return hasPlayed != 0;
    }

    static int CountUnits(Tercio.Match game)
    {
        Tercio.Check(Tercio.tercio_positions(game, out Tercio.Positions all));
        int units = 0;
        for (int row = 0; row < (int)all.Count; row++)
        {
            units += all.Entities[row] != 0 && all.Current[row].X > 0 ? 1 : 0;
        }
        return units;
    }

    static int CountDeaths(Tercio.Match game)
    {
        Tercio.Check(Tercio.tercio_events(game, out Tercio.Event* events, out UIntPtr count));
        int deaths = 0;
        for (int at = 0; at < (int)count; at++)
        {
            deaths += events[at].Kind == Tercio.EventKindDied ? 1 : 0;
        }
        return deaths;
    }
}
