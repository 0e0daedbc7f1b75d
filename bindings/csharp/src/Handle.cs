#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Burgh
{
    /// <summary>
    /// Owns an object of C's. It is freed on disposal or by the finalizer, but never under a lease.
    /// </summary>
    internal sealed class Handle : SafeHandle
    {
        private readonly string owner;
        private readonly Action<IntPtr> free;

        public Handle(IntPtr pointer, string owner, Action<IntPtr> free)
            : base(IntPtr.Zero, ownsHandle: true)
        {
            this.owner = owner;
            this.free = free;
            SetHandle(pointer);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>A snapshot has no object until it is first taken.</summary>
        public IntPtr Pointer
        {
            get => handle;
            set => SetHandle(value);
        }

        /// <summary>Waits until no other thread is using the object.</summary>
        public Lease Lease()
        {
            Monitor.Enter(this);
            bool added = false;
            try
            {
                DangerousAddRef(ref added);
            }
            catch (ObjectDisposedException)
            {
                Monitor.Exit(this);
                throw new ObjectDisposedException(owner);
            }
            return new Lease(this);
        }

        protected override bool ReleaseHandle()
        {
            free(handle);
            return true;
        }
    }

    /// <summary>The time of a call: its handle, if any, is held, and its scratch is kept.</summary>
    internal readonly ref struct Lease
    {
        private readonly Handle? handle;

        public Lease(Handle? handle)
        {
            this.handle = handle;
            Mark = Scratch.Mark;
        }

        public IntPtr Mark { get; }

        public void Dispose()
        {
            Scratch.FreeSince(Mark);
            if (handle != null)
            {
                handle.DangerousRelease();
                Monitor.Exit(handle);
            }
        }
    }
}
