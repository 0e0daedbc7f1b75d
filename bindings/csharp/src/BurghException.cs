#nullable enable
using System;
using Burgh.Native;

namespace Burgh
{
    /// <summary>
    /// A call that failed, with the library's message. If a system, a behaviour or an edit threw
    /// during a step, that is the inner exception.
    /// </summary>
    public sealed class BurghException : Exception
    {
        internal BurghException(Status status, string message, Exception? cause = null)
            : base(message, cause) => Status = status;

        /// <summary>The kind of failure, for a program to branch on.</summary>
        public Status Status { get; }

        internal static unsafe void Check(burgh_status status, burgh_error* error)
        {
            if (status != burgh_status.BURGH_OK)
            {
                throw new BurghException((Status)status, Scratch.ReadText(error->message)!);
            }
        }
    }
}
