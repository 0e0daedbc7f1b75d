// Burgh.Native against the description of the API, and against the libraries themselves.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Burgh;
using Burgh.Native;

static unsafe class NativeTests
{
    const BindingFlags Hidden = BindingFlags.NonPublic | BindingFlags.Static;

    static readonly Assembly Binding = typeof(World).Assembly;

    // What list_api.py printed.
    static string[][] Described(string kind)
    {
        string[][] rows = File.ReadLines(Environment.GetEnvironmentVariable("BURGH_API_LIST")!)
            .Select(line => line.Split(' ')).Where(row => row[0] == kind).ToArray();
        Expect.True(rows.Length > 100, $"the list of each {kind}");
        return rows;
    }

    static Type NativeType(string name) => Binding.GetType($"Burgh.Native.{name}", true, true)!;

    public static void EveryFunctionIsBoundToASymbolOfItsLibrary()
    {
        Studio.burgh_studio_detach(null); // Prelink does not load the libraries beneath.
        foreach (string[] row in Described("function"))
        {
            MethodInfo method = NativeType(row[2]).GetMethod(row[1])!;
            Expect.Equal(int.Parse(row[3]), method.GetParameters().Length, row[1]);
            Marshal.Prelink(method);
        }
    }

    public static void EveryStructHasTheSizeAndOffsetsThatCGivesIt()
    {
        foreach (string[] row in Described("struct"))
        {
            Expect.Equal(int.Parse(row[2]), Marshal.SizeOf(NativeType(row[1])), row[1]);
            // Only a struct that is laid out in memory as it is marshalled can be pinned.
            GCHandle.Alloc(
                Activator.CreateInstance(NativeType(row[1])), GCHandleType.Pinned).Free();
        }
        foreach (string[] row in Described("member"))
        {
            long offset = (long)Marshal.OffsetOf(NativeType(row[1]), row[2]);
            Expect.Equal(long.Parse(row[3]), offset, $"{row[1]}.{row[2]}");
        }
    }

    public static void TwinsThatAreCastHaveTheSizesOfTheirCStructs()
    {
        Expect.Equal(sizeof(burgh_pose), sizeof(EntityPose));
        Expect.Equal(sizeof(burgh_trip_leg), sizeof(TripLeg));
        Expect.Equal(sizeof(burgh_focus_circle), sizeof(FocusCircle));
        Expect.Equal(sizeof(burgh_activity), sizeof(Activity));
        Expect.Equal(sizeof(burgh_exposure), sizeof(Exposure));
    }

    public static void CallbacksAreStaticAndMarkedAsAheadOfTimeCompilersNeed()
    {
        Delegate[] callbacks = Binding.GetTypes().SelectMany(type => type.GetFields(Hidden))
            .Where(field => field.FieldType.IsDefined(typeof(UnmanagedFunctionPointerAttribute)))
            .Select(field => (Delegate)field.GetValue(null)!).ToArray();
        Expect.Equal(5, callbacks.Length, "for jobs, behaviours, edits, notices and saves");
        foreach (Delegate callback in callbacks)
        {
            CustomAttributeData mark = callback.Method.CustomAttributes.Single(
                attribute => attribute.AttributeType.Name == "MonoPInvokeCallbackAttribute");
            Expect.True(callback.Method.IsStatic);
            Expect.Equal(callback.GetType(), mark.ConstructorArguments[0].Value);
        }
    }

    public static void NoTypeSharesItsNameWithOneThatEveryGameImports()
    {
        string[] taken =
        {
            "Vector2", "Vector3", "Quaternion", "Transform", "Pose", "Ray", "Random", "Component",
            "Event", "Path", "Error", "Json", "Time", "Object", "Resource", "Node", "Range", "Type",
        };
        Expect.Equal("", string.Join(
            " ", Binding.GetExportedTypes().Select(type => type.Name).Intersect(taken)));
    }

    public static void AWorldCanBeHeldForCallsThatHaveNoMethod()
    {
        using var world = new World();
        using (NativeCall call = world.Enter())
        {
            uint counter;
            burgh_error error;
            call.Check(
                Core.burgh_counter_register(call.World, call.Text("é"), &counter, &error), &error);
            Core.burgh_counter_add(call.World, counter, 3);
            Expect.Equal(3ul, Core.burgh_counter_get(
                call.World, Core.burgh_counter_find(call.World, call.Text("é"))));
        }
    }

    public static void ThePackageHasTheLibrarysVersion()
    {
        string version = Marshal.PtrToStringUTF8((IntPtr)Core.burgh_version())!;
        Expect.Equal(Environment.GetEnvironmentVariable("BURGH_PACKAGE_VERSION"), version);
    }
}
