export function WebLink({ href }: { href: string }) {
  return (
    <a
      href={href}
      title={href}
      target="_blank"
      rel="noopener noreferrer"
      className="text-accent underline decoration-accent/30 underline-offset-2"
    >
      {href}
    </a>
  );
}
