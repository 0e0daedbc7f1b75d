#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;
using Burgh.Native;

namespace Burgh
{
    /// <summary>
    /// Arguments in C's form. They are in unmanaged memory, which makes no garbage, and last until
    /// the thread's innermost <see cref="Lease"/> ends.
    /// </summary>
    internal static unsafe class Scratch
    {
        // Each block begins with the address of the one before, padded to keep its items aligned.
        private const int HeaderSize = 16;

        [ThreadStatic]
        private static IntPtr newest;

        public static IntPtr Mark => newest;

        public static void FreeSince(IntPtr mark)
        {
            Free(newest, mark);
            newest = mark;
        }

        /// <summary>Hands the blocks made since the mark to a handle, for what must last.</summary>
        public static Handle KeepSince(IntPtr mark)
        {
            IntPtr first = newest;
            newest = mark;
            return new Handle(first, nameof(Scratch), block => Free(block, mark));
        }

        public static T* Allocate<T>(int count) where T : unmanaged
        {
            int size = checked(HeaderSize + (count * sizeof(T)));
            byte* block = (byte*)Marshal.AllocHGlobal(size);
            new Span<byte>(block, size).Clear();
            *(IntPtr*)block = newest;
            newest = (IntPtr)block;
            return (T*)(block + HeaderSize);
        }

        public static T* Copy<T>(T value) where T : unmanaged
        {
            T* copy = Allocate<T>(1);
            *copy = value;
            return copy;
        }

        public static byte* Text(string? text)
        {
            if (text == null)
            {
                return null;
            }
            int size = Encoding.UTF8.GetByteCount(text) + 1;
            byte* bytes = Allocate<byte>(size);
            WriteText(text, bytes, size, "A text");
            return bytes;
        }

        public static burgh_json* Json(string text) => Copy(new burgh_json { text = Text(text) });

        /// <summary>Writes into zeroed memory, and refuses what C would cut short.</summary>
        public static void WriteText(string? text, byte* bytes, int size, string name)
        {
            text ??= "";
            if (text.IndexOf('\0') >= 0)
            {
                throw new ArgumentException($"{name} may not hold the character U+0000.");
            }
            if (Encoding.UTF8.GetByteCount(text) >= size)
            {
                throw new ArgumentException($"{name} may have at most {size - 1} bytes of UTF-8.");
            }
            fixed (char* characters = text)
            {
                Encoding.UTF8.GetBytes(characters, text.Length, bytes, size);
            }
        }

        public static string? ReadText(byte* text) =>
            text == null ? null : *text == 0 ? "" : Marshal.PtrToStringUTF8((IntPtr)text);

        public static string TakeJson(byte* json)
        {
            string text = ReadText(json)!;
            Assets.burgh_json_release(json);
            return text;
        }

        public static void RequireLength(int length, int wanted, string name)
        {
            if (length != wanted)
            {
                throw new ArgumentException($"{name} must have {wanted} items, but has {length}.");
            }
        }

        /// <summary>The same bytes as another type.</summary>
        public static TTo As<TFrom, TTo>(TFrom value)
            where TFrom : unmanaged where TTo : unmanaged =>
            *(TTo*)&value;

        private static void Free(IntPtr block, IntPtr end)
        {
            while (block != end)
            {
                IntPtr before = *(IntPtr*)block;
                Marshal.FreeHGlobal(block);
                block = before;
            }
        }
    }
}
