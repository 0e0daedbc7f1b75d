// Just enough of Unity's and Godot's names to compile the manual's examples for them. That checks
// their calls to Burgh, and shows nothing about the engines.
namespace UnityEngine
{
    public class MonoBehaviour { }
    public class Mesh { }
    public class Material { }
    public static class Debug { public static void LogWarning(object message) { } }
    public static class Time { public static float deltaTime; }
    public class RenderParams { public RenderParams(Material material) { } }

    public struct Vector3
    {
        public static Vector3 one;
        public Vector3(float x, float y, float z) { }
    }

    public struct Quaternion
    {
        public Quaternion(float x, float y, float z, float w) { }
        public static Quaternion Euler(float x, float y, float z) => default;
        public static Quaternion operator *(Quaternion left, Quaternion right) => default;
    }

    public struct Matrix4x4
    {
        public static Matrix4x4 TRS(Vector3 place, Quaternion turn, Vector3 scale) => default;
    }

    public static class Graphics
    {
        public static void RenderMeshInstanced<T>(
            RenderParams how, Mesh mesh, int part, T[] instances, int count)
        { }
    }
}

namespace Godot
{
    public class ExportAttribute : System.Attribute { }
    public class Mesh { }
    public static class GD { public static void PushWarning(string message) { } }
    public static class Mathf { public const float Pi = 3.14159f; }
    public struct Basis { public Basis(Quaternion turn) { } }
    public struct Transform3D { public Transform3D(Basis basis, Vector3 origin) { } }

    public struct Vector3
    {
        public static Vector3 Up;
        public Vector3(float x, float y, float z) { }
    }

    public struct Quaternion
    {
        public Quaternion(float x, float y, float z, float w) { }
        public Quaternion(Vector3 axis, float angle) { }
        public static Quaternion operator *(Quaternion left, Quaternion right) => default;
    }

    public class MultiMesh
    {
        public enum TransformFormatEnum { Transform3D }
        public TransformFormatEnum TransformFormat;
        public Mesh Mesh = new();
        public int InstanceCount, VisibleInstanceCount;
        public void SetInstanceTransform(int instance, Transform3D transform) { }
    }

    public class MultiMeshInstance3D
    {
        public MultiMesh Multimesh = new();
        public virtual void _EnterTree() { }
        public virtual void _Process(double delta) { }
        public virtual void _ExitTree() { }
    }
}
