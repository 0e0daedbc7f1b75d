#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using Burgh.Native;
using static Burgh.Native.burgh_type;

namespace Burgh
{
    /// <summary>
    /// Gives a component another name than its struct's. Saves and assets go by it.
    /// </summary>
    [AttributeUsage(AttributeTargets.Struct)]
    public sealed class ComponentNameAttribute : Attribute
    {
        /// <summary>The name has 1 to 63 bytes.</summary>
        public ComponentNameAttribute(string name) => Name = name;

        /// <summary>The component's name.</summary>
        public string Name { get; }
    }

    /// <summary>A struct as Burgh's reflection describes it.</summary>
    internal static unsafe class Layout<T> where T : unmanaged
    {
        public static readonly string Name =
            typeof(T).GetCustomAttribute<ComponentNameAttribute>()?.Name ?? typeof(T).Name;

        /// <summary>C# gives a tag one byte, and C none.</summary>
        public static readonly int Size = Member.FieldsOf(typeof(T)).Length > 0 ? sizeof(T) : 0;

        public static T Read(void* value) => value != null && Size > 0 ? *(T*)value : default;

        /// <summary>Empty for rows that lack the component, and for a tag.</summary>
        public static Span<T> Column(void* values, int count) =>
            values != null && Size > 0 ? new Span<T>(values, count) : default;

        public static burgh_layout Write(T defaults)
        {
            burgh_layout layout = Member.Write(Members(), 0, Size);
            layout.defaults = Scratch.Copy(defaults);
            return layout;
        }

        /// <summary>
        /// Refuses a struct through which C's values would be misread or overrun.
        /// </summary>
        public static void RequireSame(burgh_layout* theirs)
        {
            burgh_layout ours = Write(default);
            var numbers = new HashSet<(uint, burgh_type)>(Numbers(&ours, 0));
            if (theirs->size != Size || !Numbers(theirs, 0).All(numbers.Contains))
            {
                throw new BurghException(Status.Mismatch,
                    $"The struct {typeof(T)} does not have the fields of the component {Name}.");
            }
        }

        private static Member[] Members() => Member.Of(typeof(T), value =>
        {
            var holder = new T[1];
            holder.SetValue(value, 0);
            fixed (T* start = holder)
            {
                return Array.FindIndex(
                    new Span<byte>(start, sizeof(T)).ToArray(), bits => bits != 0);
            }
        });

        /// <summary>
        /// The offset and type of each number, whatever its sign. A list counts as type 0.
        /// </summary>
        private static List<(uint, burgh_type)> Numbers(burgh_layout* layout, uint start)
        {
            var numbers = new List<(uint, burgh_type)>();
            for (uint index = 0; index < layout->field_count; index++)
            {
                burgh_field* field = layout->fields + index;
                bool isList = (field->flags & Core.BURGH_FIELD_LIST) != 0;
                for (uint item = 0; item < field->size; item += Core.burgh_field_item_size(field))
                {
                    uint offset = start + field->offset + item;
                    if (field->type == BURGH_TYPE_RECORD && !isList)
                    {
                        numbers.AddRange(Numbers(field->layout, offset));
                        continue;
                    }
                    numbers.Add((offset, isList ? 0 : field->type switch
                    {
                        BURGH_TYPE_BOOL or BURGH_TYPE_TEXT or BURGH_TYPE_INT8 => BURGH_TYPE_UINT8,
                        BURGH_TYPE_INT16 => BURGH_TYPE_UINT16,
                        BURGH_TYPE_INT32 => BURGH_TYPE_UINT32,
                        BURGH_TYPE_INT64 => BURGH_TYPE_UINT64,
                        _ => field->type,
                    }));
                }
            }
            return numbers;
        }
    }

    /// <summary>
    /// One field of a struct. Marshal.OffsetOf would give its place in a marshalled copy, where a
    /// bool has four bytes. So it is found by setting that field alone, and seeing which byte
    /// changes.
    /// </summary>
    internal sealed unsafe class Member
    {
        // The type, the size, and a value that has only its first byte set.
        private static readonly Dictionary<Type, (burgh_type, int, object)> Primitives = new()
        {
            [typeof(bool)] = (BURGH_TYPE_BOOL, 1, true),
            [typeof(sbyte)] = (BURGH_TYPE_INT8, 1, (sbyte)1),
            [typeof(byte)] = (BURGH_TYPE_UINT8, 1, (byte)1),
            [typeof(short)] = (BURGH_TYPE_INT16, 2, (short)1),
            [typeof(ushort)] = (BURGH_TYPE_UINT16, 2, (ushort)1),
            [typeof(char)] = (BURGH_TYPE_UINT16, 2, (char)1),
            [typeof(int)] = (BURGH_TYPE_INT32, 4, 1),
            [typeof(uint)] = (BURGH_TYPE_UINT32, 4, 1u),
            [typeof(long)] = (BURGH_TYPE_INT64, 8, 1L),
            [typeof(ulong)] = (BURGH_TYPE_UINT64, 8, 1UL),
            [typeof(float)] = (BURGH_TYPE_FLOAT, 4, float.Epsilon),
            [typeof(double)] = (BURGH_TYPE_DOUBLE, 8, double.Epsilon),
        };

        // Burgh has these as arrays of numbers.
        private static readonly Type[] Vectors =
        {
            typeof(Vector2), typeof(Vector3), typeof(Vector4), typeof(Quaternion),
            typeof(Point2), typeof(Point3),
        };

        private string name = "";
        private burgh_type type;
        private int offset; // From the start of the outermost struct.
        private int size;
        private string? choices;
        private Member[]? members;

        public static FieldInfo[] FieldsOf(Type type) =>
            type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);

        /// <summary>
        /// `locate` puts a value of the type in its place, and gives its first byte that is set.
        /// </summary>
        public static Member[] Of(Type type, Func<object, int> locate)
        {
            FieldInfo[] fields = FieldsOf(type);
            // Runtimes name their private fields differently, so a save would lose those values.
            bool isRuntimes = type.Assembly == typeof(object).Assembly;
            if ((isRuntimes && fields.Any(field => !field.IsPublic)) || IsInlineArray(type))
            {
                throw Refusal($"{type}");
            }
            return fields
                .Select(field => Describe(field, value =>
                {
                    object holder = RuntimeHelpers.GetUninitializedObject(type);
                    field.SetValue(holder, value);
                    return locate(holder);
                }))
                .OrderBy(member => member.offset)
                .ToArray();
        }

        public static burgh_layout Write(Member[] members, int start, int size)
        {
            burgh_field* fields = Scratch.Allocate<burgh_field>(members.Length);
            for (int index = 0; index < members.Length; index++)
            {
                Member member = members[index];
                fields[index] = new burgh_field
                {
                    name = Scratch.Text(member.name),
                    type = member.type,
                    offset = (uint)(member.offset - start),
                    size = (uint)member.size,
                    choices = Scratch.Text(member.choices),
                    layout = member.members == null
                        ? null
                        : Scratch.Copy(Write(member.members, member.offset, member.size)),
                };
            }
            uint count = (uint)members.Length;
            return new burgh_layout { size = (uint)size, field_count = count, fields = fields };
        }

        private static Member Describe(FieldInfo field, Func<object, int> locate)
        {
            Type type = field.FieldType;
            // A property's field is called <Name>k__BackingField.
            var member = new Member { name = field.Name.TrimStart('<').Split('>')[0] };
            Type number = type.IsEnum ? Enum.GetUnderlyingType(type) : type;
            if (Primitives.TryGetValue(number, out var primitive))
            {
                object value;
                (member.type, member.size, value) = primitive;
                member.offset = locate(type.IsEnum ? Enum.ToObject(type, 1) : value);
                member.choices = type.IsEnum ? ChoicesOf(type) : null;
                return member;
            }
            if (type.IsPrimitive || !type.IsValueType || FieldsOf(type).Length == 0)
            {
                throw Refusal($"{field.DeclaringType}.{member.name}, a {type},");
            }
            Member[] inner = Of(type, locate);
            member.offset = inner[0].offset;
            member.size = inner.Max(last => last.offset + last.size) - member.offset;
            FixedBufferAttribute? buffer = field.GetCustomAttribute<FixedBufferAttribute>();
            if (buffer != null || Vectors.Contains(type))
            {
                member.type = inner[0].type;
                member.size *= buffer?.Length ?? 1;
            }
            else
            {
                member.type = type == typeof(Entity) ? BURGH_TYPE_ENTITY : BURGH_TYPE_RECORD;
                member.members = type == typeof(Entity) ? null : inner;
            }
            return member;
        }

        private static ArgumentException Refusal(string what) => new(
            $"{what} cannot be state. " +
            "Use numbers, bools, enums, entities, fixed buffers, or your own structs of those.");

        // Reflection shows only the first item of one, so the rest would be missing from saves.
        private static bool IsInlineArray(Type type) =>
            type.CustomAttributes.Any(
                attribute => attribute.AttributeType.Name == "InlineArrayAttribute");

        private static string? ChoicesOf(Type type)
        {
            string[] names = Enum.GetNames(type);
            bool countsUp = !type.IsDefined(typeof(FlagsAttribute)) && names.Length > 0 &&
                Enumerable.Range(0, names.Length).All(
                    index => Enum.IsDefined(type, Enum.ToObject(type, index)));
            return countsUp ? string.Join("|", names) : null;
        }
    }
}
