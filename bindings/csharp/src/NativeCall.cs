#nullable enable

namespace Burgh.Native
{
    /// <summary>
    /// Holds a world for calls to C, from <see cref="Burgh.World.Enter"/> until it is disposed,
    /// which must happen once. Meanwhile the world is not freed, and other threads wait for it.
    /// </summary>
    public readonly unsafe ref struct NativeCall
    {
        private readonly World owner;
        private readonly Lease lease;

        internal NativeCall(World owner, Handle handle)
        {
            this.owner = owner;
            // A callback runs under the lease of the thread that steps.
            lease = Callbacks.IsInside(owner) ? new Lease(null) : handle.Lease();
            World = (burgh_world*)handle.Pointer;
        }

        /// <summary>The world, as C knows it.</summary>
        public burgh_world* World { get; }

        /// <summary>Throws a <see cref="BurghException"/> if a call failed.</summary>
        public void Check(burgh_status status, burgh_error* error)
        {
            if (owner.Callbacks.AnyThrew && !Callbacks.IsInside(owner))
            {
                throw owner.Callbacks.TakeFailure(status, error);
            }
            BurghException.Check(status, error);
        }

        /// <summary>A text as UTF-8, which lasts until this is disposed.</summary>
        public byte* Text(string? text) => Scratch.Text(text);

        /// <summary>Lets go of the world, and passes its notices to the log.</summary>
        public void Dispose()
        {
            try
            {
                if (!Callbacks.IsInside(owner))
                {
                    owner.Callbacks.DeliverNotices();
                }
            }
            finally
            {
                lease.Dispose();
            }
        }

        internal Handle KeepScratch() => Scratch.KeepSince(lease.Mark);
    }
}
